/** The archive as a whole: fights out of Kafka, and the manifest that vouches for them. */
@NullMarked
package effectledger.archive;

import org.jspecify.annotations.NullMarked;
