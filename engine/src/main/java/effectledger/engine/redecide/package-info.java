/**
 * A what-if on a recorded match. Each command is rehearsed twice: from the recorded state under the rules that the game
 * followed, and from the changed state under the rules to try. The game's word is then moved by as much as the two differ.
 */
@NullMarked
package effectledger.engine.redecide;

import org.jspecify.annotations.NullMarked;
