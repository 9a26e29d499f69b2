package effectledger.replay;

/** A record that cannot be read as a fight: cut off, damaged, altered or foreign. The message is for users. */
public final class DamagedFight extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DamagedFight(String message) {
        super(message);
    }

    public DamagedFight(String message, Throwable cause) {
        super(message, cause);
    }
}
