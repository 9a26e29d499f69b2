/** One request on its way through a route, and the threads, memory and time that it may take. */
@NullMarked
package effectledger.server.call;

import org.jspecify.annotations.NullMarked;
