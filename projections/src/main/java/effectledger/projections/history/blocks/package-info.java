/** Runs of one match's events, as history holds them in memory and as it stores them. */
@NullMarked
package effectledger.projections.history.blocks;

import org.jspecify.annotations.NullMarked;
