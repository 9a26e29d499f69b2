/** The topic {@code players}: results, regrouped by player and summed, by a Streams application of its own. */
@NullMarked
package effectledger.projections.totals;

import org.jspecify.annotations.NullMarked;
