/** Commands, events and states as JSON. */
@NullMarked
package effectledger.formats.json;

import org.jspecify.annotations.NullMarked;
