/** What would have happened without some commands, or under other rules. */
@NullMarked
package effectledger.replay.whatif;

import org.jspecify.annotations.NullMarked;
