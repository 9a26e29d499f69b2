/** How a match came out for each player, and the sums of that over a player's matches. */
@NullMarked
package effectledger.engine.results;

import org.jspecify.annotations.NullMarked;
