/** A fight on one time axis, thinned to what a screen can show. */
@NullMarked
package effectledger.replay.timeline;

import org.jspecify.annotations.NullMarked;
