package effectledger.replay.file;

/** Bytes that are not what the format says. {@link Container} adds the file and the place. */
final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Malformed(String what) {
        super(what);
    }
}
