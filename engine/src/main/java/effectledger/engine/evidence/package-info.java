/** What matches tell of a player's conduct, as sums that can be stored and merged. Not part of the API. */
@NullMarked
package effectledger.engine.evidence;

import org.jspecify.annotations.NullMarked;
