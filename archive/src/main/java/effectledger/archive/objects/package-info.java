/** Named runs of bytes, in a folder or in S3, and the form of the small ones. */
@NullMarked
package effectledger.archive.objects;

import org.jspecify.annotations.NullMarked;
