/** History: a Streams application that reads only events, and keeps them by match so that any moment is a seek away. */
@NullMarked
package effectledger.projections.history;

import org.jspecify.annotations.NullMarked;
