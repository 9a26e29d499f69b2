package effectledger.formats.unreal.asset;

/** An asset, or a value in it, cannot be used. The message is the cause in a user's words, without the file's name. */
public final class UnreadableAsset extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnreadableAsset(String cause) {
        super(cause, null, false, false);
    }

    static UnreadableAsset damaged(String detail) {
        return new UnreadableAsset("the file is damaged: " + detail + ". Restore it from source control");
    }

    static UnreadableAsset truncated() {
        return new UnreadableAsset("the file is truncated. Restore it from source control");
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
