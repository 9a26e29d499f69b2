/**
 * Holds the game's word against the rules, in a recorded match. Each command is rehearsed on the recorded state just
 * before it, and gives at most one finding about values. Then the game's word stands. Whatever must be remembered
 * travels in events, as notes.
 */
@NullMarked
package effectledger.engine.check;

import org.jspecify.annotations.NullMarked;
