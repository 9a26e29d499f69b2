/** Deleting from the archive: matches past {@code retain.archive}, and files that nothing needs. */
@NullMarked
package effectledger.archive.expiry;

import org.jspecify.annotations.NullMarked;
