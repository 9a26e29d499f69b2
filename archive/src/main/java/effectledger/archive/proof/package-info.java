/** Showing that the manifest only grew since a checkpoint, and that the archive holds all that it lists. */
@NullMarked
package effectledger.archive.proof;

import org.jspecify.annotations.NullMarked;
