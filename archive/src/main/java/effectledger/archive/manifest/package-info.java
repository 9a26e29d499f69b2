/** The archive's log: a chain of signed parts that says which matches it holds. */
@NullMarked
package effectledger.archive.manifest;

import org.jspecify.annotations.NullMarked;
