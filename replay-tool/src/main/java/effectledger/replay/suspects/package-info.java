/** Ranks players for review, by comparing each one's evidence with that of comparable players. */
@NullMarked
package effectledger.replay.suspects;

import org.jspecify.annotations.NullMarked;
