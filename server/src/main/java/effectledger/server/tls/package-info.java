/** TLS from PEM files: the server's certificate and its renewal, whom a caller trusts, and why a handshake failed. */
@NullMarked
package effectledger.server.tls;

import org.jspecify.annotations.NullMarked;
