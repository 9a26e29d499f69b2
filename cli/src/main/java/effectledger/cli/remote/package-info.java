/** A ledger server, as its HTTP API shows it. */
@NullMarked
package effectledger.cli.remote;

import org.jspecify.annotations.NullMarked;
