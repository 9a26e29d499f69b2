/** Why a value is what it is, and how a hit was worked out. */
@NullMarked
package effectledger.replay.explain;

import org.jspecify.annotations.NullMarked;
