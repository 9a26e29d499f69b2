/** Fights as tables: Parquet for notebooks and warehouses, and SQL through DuckDB. */
@NullMarked
package effectledger.replay.tables;

import org.jspecify.annotations.NullMarked;
