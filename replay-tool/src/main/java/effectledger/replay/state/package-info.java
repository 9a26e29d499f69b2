/** The state of a fight at any moment, and its events. */
@NullMarked
package effectledger.replay.state;

import org.jspecify.annotations.NullMarked;
