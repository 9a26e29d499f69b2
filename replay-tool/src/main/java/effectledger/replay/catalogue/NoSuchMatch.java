package effectledger.replay.catalogue;

import effectledger.formats.source.Wording;

/** The catalogue has no match of that id. */
public final class NoSuchMatch extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NoSuchMatch(String match) {
        super("There is no match " + Wording.quote(match) + ".", null, false, false);
    }
}
