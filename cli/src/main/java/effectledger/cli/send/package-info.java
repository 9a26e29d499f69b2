/** Sending files of commands, and making sure that the ledger then holds just those. */
@NullMarked
package effectledger.cli.send;

import org.jspecify.annotations.NullMarked;
