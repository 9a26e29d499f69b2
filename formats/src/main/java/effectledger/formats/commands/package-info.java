/** Files and request bodies of commands, streamed. */
@NullMarked
package effectledger.formats.commands;

import org.jspecify.annotations.NullMarked;
