/** The routes of the HTTP API, and what guards them. */
@NullMarked
package effectledger.server.http;

import org.jspecify.annotations.NullMarked;
