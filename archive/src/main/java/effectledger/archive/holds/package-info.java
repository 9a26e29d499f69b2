/** Orders to keep a match, or a player's matches, whatever would delete them. */
@NullMarked
package effectledger.archive.holds;

import org.jspecify.annotations.NullMarked;
