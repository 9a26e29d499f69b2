package effectledger.engine.formula;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a formula's text, which takes one token at a time. */
final class Cursor {
    private static final Pattern NUMBER = Pattern.compile("(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?[fF]?");
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_.]*+");
    private static final Pattern QUOTED = Pattern.compile("'[^']++'|\"[^\"]++\"");

    private final String text;
    private int position;

    Cursor(String text) {
        this.text = text;
        skipSpace();
    }

    boolean atEnd() {
        return position == text.length();
    }

    int column() {
        return position + 1;
    }

    boolean take(String symbol) {
        if (!text.startsWith(symbol, position)) {
            return false;
        }
        position += symbol.length();
        skipSpace();
        return true;
    }

    void require(String symbol) {
        if (!take(symbol)) {
            throw expected("\"" + symbol + "\"");
        }
    }

    @Nullable
    String number() {
        return token(NUMBER);
    }

    @Nullable
    String name() {
        return token(NAME);
    }

    String quoted() {
        String token = token(QUOTED);
        if (token == null) {
            throw expected("a name in straight quotes, such as 'Data.Damage',");
        }
        return token.substring(1, token.length() - 1);
    }

    FormulaError expected(String what) {
        String found = atEnd() ? "the end" : "\"" + Character.toString(text.codePointAt(position)) + "\"";
        return new FormulaError(column(), "expected " + what + " but found " + found);
    }

    private @Nullable String token(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        skipSpace();
        return matcher.group();
    }

    private void skipSpace() {
        while (!atEnd() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }
}
