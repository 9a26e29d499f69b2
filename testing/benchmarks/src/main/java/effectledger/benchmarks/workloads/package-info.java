/** The commands that the benchmarks play. */
@NullMarked
package effectledger.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
