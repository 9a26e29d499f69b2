package effectledger.server.http;

import java.util.Locale;

/** What a token allows. No right implies another. */
public enum Right {
    SEND,
    PUBLISH,
    READ;

    /** As settings and messages spell it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
