package effectledger.replay;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** How a name looks to a reader. Players choose theirs, and some choose one to hide behind or to pass for another. */
public final class DisplayNames {
    /** Controls, formats, and the letters and marks that are drawn as nothing. The viewer's names.js has the same. */
    public static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\u034f\\u115f\\u1160\\u17b4\\u17b5"
            + "\\u180b-\\u180f\\u2065\\u2800\\u3164\\ufe00-\\ufe0f\\uffa0\\ufff0-\\ufff8\\x{e0000}-\\x{e0fff}]");

    private static final Pattern SPACES = Pattern.compile("\\p{Z}+");

    private DisplayNames() {}

    /** Equal for names that differ only in what cannot be seen. */
    public static String look(String name) {
        String seen = INVISIBLE
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFKC))
                .replaceAll("");
        return SPACES.matcher(seen).replaceAll(" ").strip();
    }

    public static boolean isBlank(String name) {
        return look(name).isEmpty();
    }
}
