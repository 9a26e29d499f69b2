package effectledger.formats.wow;

/** One line is damaged. The import names it and goes on, since a game that crashes leaves such lines behind. */
final class UnreadableLine extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnreadableLine(String why) {
        super(why, null, false, false);
    }
}
