/** Putting a request to the other instances that hold its answer. */
@NullMarked
package effectledger.server.forwarding;

import org.jspecify.annotations.NullMarked;
