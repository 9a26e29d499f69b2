package effectledger.cli.terminal;

import effectledger.formats.source.Wording;
import org.jline.utils.WCWidth;

/** Users' text as a terminal may be shown it. */
final class Printable {
    private Printable() {}

    /**
     * Spells out what would steer a terminal, break a line or turn it round. The escapes are JSON's own, so a JSON
     * document keeps its meaning.
     */
    static String of(String text) {
        return isPlainAscii(text) ? text : Wording.printable(text);
    }

    /** The columns that printable text takes; an East Asian letter takes two. */
    static int width(String text) {
        return isPlainAscii(text)
                ? text.length()
                : text.codePoints().map(WCWidth::wcwidth).sum();
    }

    private static boolean isPlainAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }
}
