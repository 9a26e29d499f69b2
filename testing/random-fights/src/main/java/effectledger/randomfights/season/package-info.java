/**
 * Seasons of duels among players of unequal skill, under the rules of {@code examples/arena}. The game has its own
 * timers and arithmetic, and shares no code with the engine. For tests only.
 */
@NullMarked
package effectledger.randomfights.season;

import org.jspecify.annotations.NullMarked;
