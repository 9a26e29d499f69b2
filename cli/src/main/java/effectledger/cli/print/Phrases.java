package effectledger.cli.print;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;

/** Small pieces of sentences. An empty piece leaves no trace. */
public final class Phrases {
    private Phrases() {}

    /** {@code 1 event}, {@code 5,210 events}, {@code 2 matches}, {@code 3 abilities}. */
    public static String count(long number, String noun) {
        String plural = noun.replaceFirst("y$", "ie").replaceFirst("ch$", "che") + "s";
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? noun : plural);
    }

    /** The pieces that are not empty, with a separator between them. */
    public static String join(String separator, String... pieces) {
        return Stream.of(pieces).filter(piece -> !piece.isEmpty()).collect(joining(separator));
    }

    static String before(String prefix, String piece) {
        return piece.isEmpty() ? "" : prefix + piece;
    }

    static String bracketed(String piece) {
        return piece.isEmpty() ? "" : "(" + piece + ")";
    }

    static String or(String piece, String otherwise) {
        return piece.isEmpty() ? otherwise : piece;
    }

    /** The label and its amount, unless that is zero. */
    static String unlessZero(String label, Doc doc, String field) {
        return doc.decimal(field).signum() == 0 ? "" : label + " " + doc.text(field);
    }
}
