/** One class for each subcommand: its arguments, its help and the calls that it makes. */
@NullMarked
package effectledger.cli.command;

import org.jspecify.annotations.NullMarked;
