/** What a designer balances by, in sums that add up over matches: time to kill, effects and archetypes. */
@NullMarked
package effectledger.replay.balance;

import org.jspecify.annotations.NullMarked;
