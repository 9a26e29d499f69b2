package effectledger.archive.objects;

/** Something that the archive should hold is missing, altered or unreadable. The message is for users. */
public final class DamagedArchive extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DamagedArchive(String message) {
        super(message);
    }

    public DamagedArchive(String message, Throwable cause) {
        super(message, cause);
    }
}
