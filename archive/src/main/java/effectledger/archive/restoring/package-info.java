/** Ties an archive to one ledger, and keeps in it and gives back what a rebuild needs. */
@NullMarked
package effectledger.archive.restoring;

import org.jspecify.annotations.NullMarked;
