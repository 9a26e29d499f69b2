/**
 * Unreal's GameplayEffect rules as two pure functions. {@link effectledger.engine.Decider} turns a command into
 * events, and {@link effectledger.engine.MatchState#fold} turns events into state. Nothing here reads a clock, does
 * I/O or is safe to share between threads, except a compiled {@link effectledger.engine.Rulebook}.
 */
@NullMarked
package effectledger.engine;

import org.jspecify.annotations.NullMarked;
