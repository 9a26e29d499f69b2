/**
 * Records to and from bytes. The build gives each generated class straight-line code for Avro's binary encoding and for
 * the canonical one, from the templates in {@code src/main/templates}; this package is what that code calls.
 */
@NullMarked
package effectledger.schemas.binary;

import org.jspecify.annotations.NullMarked;
