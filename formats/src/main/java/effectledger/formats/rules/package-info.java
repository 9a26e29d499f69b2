/** Turns a designer's rules file, with all that it includes, into the Avro model, and says what is wrong with it. */
@NullMarked
package effectledger.formats.rules;

import org.jspecify.annotations.NullMarked;
