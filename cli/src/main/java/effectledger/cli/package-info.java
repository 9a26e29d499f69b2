/** The {@code ledger} command: how it starts, and how it fails. */
@NullMarked
package effectledger.cli;

import org.jspecify.annotations.NullMarked;
