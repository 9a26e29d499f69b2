/** From history to the archive: what is due is written, read back and entered, and history is shown the manifest. */
@NullMarked
package effectledger.archive.archiving;

import org.jspecify.annotations.NullMarked;
