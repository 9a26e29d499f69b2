/**
 * A mock arena shooter that reports to the ledger as a game with authority does. It has its own clock, timers and
 * arithmetic, and shares no code with the engine. For tests only.
 */
@NullMarked
package effectledger.randomfights.shooter;

import org.jspecify.annotations.NullMarked;
