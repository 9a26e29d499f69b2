/** Turns a match that the ledger decided into the commands that a game with authority would have sent for it. */
@NullMarked
package effectledger.testkit.recorded;

import org.jspecify.annotations.NullMarked;
