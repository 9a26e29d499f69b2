/** The HTTP server: what it serves, where it listens and who may call it. */
@NullMarked
package effectledger.server;

import org.jspecify.annotations.NullMarked;
