/**
 * Turns the game's word into events, in a match that starts with {@code "authority": "game"}. Nothing here reads the
 * rules, so a match has the same values with any rules or none.
 */
@NullMarked
package effectledger.engine.recording;

import org.jspecify.annotations.NullMarked;
