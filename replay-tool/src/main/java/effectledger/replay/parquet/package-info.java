/**
 * Writes Parquet files of the few kinds of column that the tables have. Apache's own classes encode the headers and the
 * footer.
 */
@NullMarked
package effectledger.replay.parquet;

import org.jspecify.annotations.NullMarked;
