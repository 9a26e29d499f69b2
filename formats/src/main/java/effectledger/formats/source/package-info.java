/** What every reader of people's files shares: opening text, YAML with line numbers, and errors that say where. */
@NullMarked
package effectledger.formats.source;

import org.jspecify.annotations.NullMarked;
