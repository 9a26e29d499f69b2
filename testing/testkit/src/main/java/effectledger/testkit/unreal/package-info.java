/** Writes Unreal projects for tests and benchmarks, in the layout of each version of the engine. */
@NullMarked
package effectledger.testkit.unreal;

import org.jspecify.annotations.NullMarked;
