package effectledger.projections.history;

/** A wish to hear when a match grows. Closing it takes the wish back. */
public interface Watch extends AutoCloseable {
    @Override
    void close();
}
