/** The table of routes, and what every request passes on its way to one. */
@NullMarked
package effectledger.server.http;

import org.jspecify.annotations.NullMarked;
