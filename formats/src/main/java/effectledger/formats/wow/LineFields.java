package effectledger.formats.wow;

import effectledger.formats.source.Wording;
import effectledger.formats.wow.Line.Spell;
import effectledger.formats.wow.Line.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The comma-separated part of a line. Asking for what it lacks throws {@link UnreadableLine}. */
final class LineFields {
    /** Short enough that an id or a name, at three bytes a character and with a suffix, fits the ledger's limit. */
    private static final int LONGEST_NAME = 76;

    private static final Pattern NOBODY = Pattern.compile("(0x)?0++|nil");
    /** The last digit of a unit's flags says whose it is. */
    private static final Pattern MINE = Pattern.compile("0x\\p{XDigit}*1");

    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,18}");

    private final List<String> values = new ArrayList<>();

    /** Not quite CSV: the game escapes a quote inside a name with a backslash. */
    LineFields(String line, int from) {
        StringBuilder value = new StringBuilder();
        boolean quoted = false;
        for (int i = from; i < line.length(); i++) {
            char next = line.charAt(i);
            if (quoted && next == '\\' && i + 1 < line.length()) {
                value.append(line.charAt(++i));
            } else if (next == '"') {
                quoted = !quoted;
            } else if (next == ',' && !quoted) {
                values.add(value.toString().strip());
                value.setLength(0);
            } else {
                value.append(next);
            }
        }
        values.add(value.toString().strip());
    }

    int size() {
        return values.size();
    }

    String text(int index) {
        if (index >= values.size()) {
            throw new UnreadableLine("it ends before field " + index);
        }
        return values.get(index);
    }

    /** The field, or "" if the line is shorter. */
    String optional(int index) {
        return index < values.size() ? values.get(index) : "";
    }

    String name(int index) {
        String name = text(index);
        if (name.isEmpty() || name.length() > LONGEST_NAME) {
            throw new UnreadableLine("field " + index + " is " + Wording.quote(name) + ", not an id or a name");
        }
        return Wording.printable(name).equals(name) ? name : name.replaceAll("[\\p{C}\\p{Z}]", "_");
    }

    long number(int index) {
        try {
            return Long.parseLong(text(index));
        } catch (NumberFormatException e) {
            throw new UnreadableLine("field " + index + " is " + Wording.quote(text(index)) + ", not a whole number");
        }
    }

    boolean isNumber(int index) {
        return WHOLE_NUMBER.matcher(optional(index)).matches();
    }

    /** Null for nobody. */
    @Nullable
    String id(int index) {
        return text(index).isEmpty() || NOBODY.matcher(text(index)).matches() ? null : name(index);
    }

    /** An id, a name and flags; null for nobody. */
    @Nullable
    Unit unit(int index) {
        String id = id(index);
        return id == null
                ? null
                : new Unit(
                        id,
                        text(index + 1).isEmpty() ? "nil" : name(index + 1),
                        MINE.matcher(optional(index + 2)).matches());
    }

    /** An id and a name. */
    Spell spell(int index) {
        long id = number(index);
        return new Spell(id, text(index + 1).isEmpty() ? "Spell " + id : name(index + 1));
    }
}
