/** One player across matches: their totals, their newest matches and the findings about them. */
@NullMarked
package effectledger.replay.players;

import org.jspecify.annotations.NullMarked;
