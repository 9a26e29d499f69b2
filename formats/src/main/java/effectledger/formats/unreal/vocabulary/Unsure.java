package effectledger.formats.unreal.vocabulary;

/** Part of an asset was read, and the rules cannot say for certain what it does. The message is why. */
public final class Unsure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Unsure(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
