/** Many fights to list and search, and the form of that which needs only fight files. */
@NullMarked
package effectledger.replay.catalogue;

import org.jspecify.annotations.NullMarked;
