package effectledger.formats.source;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A value of a YAML or JSON document, with its place. Scalars keep their text: only the reader gives them a type. */
public sealed interface YamlNode {
    Place place();

    /** How to call this value in a message: its text in quotes, "a list", "a map" or "nothing". */
    String describe();

    /** Whether this is YAML's null: nothing at all, {@code ~} or {@code null}, with no quotes. */
    default boolean isNull() {
        return false;
    }

    /**
     * Text, a number or a truth value, as it was typed.
     *
     * @param plain whether it has no quotes
     */
    record Scalar(Place place, String text, boolean plain) implements YamlNode {
        private static final Set<String> NULLS = Set.of("", "~", "null");

        @Override
        public boolean isNull() {
            return plain && NULLS.contains(text);
        }

        @Override
        public String describe() {
            return isNull() ? "nothing" : Wording.quote(text);
        }
    }

    /** A list. */
    record Sequence(Place place, List<YamlNode> items) implements YamlNode {
        @Override
        public String describe() {
            return "a list";
        }
    }

    /** A map, in the order of the file. No two keys have the same text. */
    record Mapping(Place place, List<Entry> entries) implements YamlNode {
        /** The value under exactly this key, found by a scan. */
        public @Nullable YamlNode get(String key) {
            for (Entry entry : entries) {
                if (entry.key().equals(key)) {
                    return entry.value();
                }
            }
            return null;
        }

        @Override
        public String describe() {
            return "a map";
        }
    }

    /** A key of a map, at the key's own place, with its value. */
    record Entry(Place place, String key, YamlNode value) {}
}
