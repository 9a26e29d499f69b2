/** The subcommands that work the archive. */
@NullMarked
package effectledger.cli.command.archive;

import org.jspecify.annotations.NullMarked;
