/** A case: one player's fights and a summary of them, in a ZIP file whose manifest is signed. */
@NullMarked
package effectledger.replay.cases;

import org.jspecify.annotations.NullMarked;
