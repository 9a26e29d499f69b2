/** What each route of the HTTP API does. */
@NullMarked
package effectledger.server.routes;

import org.jspecify.annotations.NullMarked;
