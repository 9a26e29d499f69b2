/** Standard output and error: safe text, tables and progress. */
@NullMarked
package effectledger.cli.terminal;

import org.jspecify.annotations.NullMarked;
