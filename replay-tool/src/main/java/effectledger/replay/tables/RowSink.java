package effectledger.replay.tables;

/** Takes the rows of one match. */
interface RowSink {
    <R> void add(Table<R> table, R row);
}
