package effectledger.server.access;

import java.util.Locale;

/** What a token allows. No right implies another. */
public enum Right {
    SEND,
    PUBLISH,
    READ,
    /** Archiving what is due, and placing and lifting holds. */
    ARCHIVE,
    /** Erasing a player. */
    ERASE;

    /** As settings and messages spell it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The setting that lists its tokens. */
    public String setting() {
        return "tokens." + word();
    }
}
