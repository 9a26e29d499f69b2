/** How a request that cannot be answered is told so. */
@NullMarked
package effectledger.server.problems;

import org.jspecify.annotations.NullMarked;
