/** Who may call the server, and for what. */
@NullMarked
package effectledger.server.access;

import org.jspecify.annotations.NullMarked;
