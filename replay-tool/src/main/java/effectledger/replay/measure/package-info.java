/** What counts as a hit, a death and a stretch of an effect. Reports and tables both count here, so they agree. */
@NullMarked
package effectledger.replay.measure;

import org.jspecify.annotations.NullMarked;
