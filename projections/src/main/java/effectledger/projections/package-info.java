/** What is derived from events for readers who do not fold them. */
@NullMarked
package effectledger.projections;

import org.jspecify.annotations.NullMarked;
