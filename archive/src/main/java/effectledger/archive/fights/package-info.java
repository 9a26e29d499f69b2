/** Fight files in the store: writing them, checking them and seeking in them. */
@NullMarked
package effectledger.archive.fights;

import org.jspecify.annotations.NullMarked;
