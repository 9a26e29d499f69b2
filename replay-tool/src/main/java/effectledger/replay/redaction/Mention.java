package effectledger.replay.redaction;

import effectledger.schemas.Terms;
import effectledger.schemas.binary.BinaryRecord;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Looks for an id or a name in the texts of an event. The longer it is, the less likely it stands there by chance. */
record Mention(String sought) {
    /** A shorter one, such as {@code 1}, counts only as a whole text. */
    private static final int SHORTEST_WORD = 4;
    /** A shorter one does not count where its letters or digits run on, as {@code p-12} does in {@code p-123}. */
    private static final int SHORTEST_UNMISTAKABLE = 16;

    /** The path of the first field that mentions it, such as {@code command.meta}; null if none does. */
    @Nullable
    String fieldIn(BinaryRecord record) {
        List<Schema.Field> fields = record.getSchema().getFields();
        for (long set = record.fieldsSet(); set != 0; set &= set - 1) {
            Schema.Field field = fields.get(Long.numberOfTrailingZeros(set));
            // What stands in "player" by now is someone else's id, however much it looks like this one.
            String rest = field.name().equals("player") ? null : within(record.get(field.pos()));
            if (rest != null) {
                return field.name() + rest;
            }
        }
        return null;
    }

    boolean isIn(String text) {
        if (sought.length() < SHORTEST_WORD) {
            return text.equals(sought);
        }
        for (int at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + 1)) {
            if (sought.length() >= SHORTEST_UNMISTAKABLE || !(runsOn(text, at) || runsOn(text, at + sought.length()))) {
                return true;
            }
        }
        return false;
    }

    private @Nullable String within(Object value) {
        if (value instanceof String text) {
            return isIn(text) ? "" : null;
        }
        if (value instanceof BinaryRecord record) {
            // Terms come from the rules, which are about no one.
            String path = record instanceof Terms ? null : fieldIn(record);
            return path == null ? null : "." + path;
        }
        if (value instanceof Map<?, ?> map) {
            String inKeys = withinAny(map.keySet());
            return inKeys != null ? inKeys : withinAny(map.values());
        }
        return value instanceof List<?> items ? withinAny(items) : null;
    }

    private @Nullable String withinAny(Iterable<?> items) {
        for (Object item : items) {
            String rest = within(item);
            if (rest != null) {
                return rest;
            }
        }
        return null;
    }

    private static boolean runsOn(String text, int boundary) {
        if (boundary == 0 || boundary == text.length()) {
            return false;
        }
        int before = text.codePointBefore(boundary);
        int after = text.codePointAt(boundary);
        return (Character.isLetter(before) && Character.isLetter(after))
                || (Character.isDigit(before) && Character.isDigit(after));
    }
}
