package effectledger.replay.tables;

/** A query or an export that cannot be done. The message is written for the user, and needs no stack trace. */
public final class TableError extends RuntimeException {
    private static final long serialVersionUID = 1;

    TableError(String message) {
        super(message);
    }

    TableError(String message, Throwable cause) {
        super(message, cause);
    }
}
