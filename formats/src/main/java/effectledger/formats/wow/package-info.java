/** Translates World of Warcraft combat logs into rules and commands. */
@NullMarked
package effectledger.formats.wow;

import org.jspecify.annotations.NullMarked;
