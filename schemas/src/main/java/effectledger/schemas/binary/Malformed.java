package effectledger.schemas.binary;

/** Bytes that are not what the format says. Whoever catches it adds where they came from. */
public final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Malformed(String what) {
        super(what);
    }
}
