package effectledger.formats.unreal.yaml;

import static java.util.stream.Collectors.joining;

import effectledger.formats.json.Json;
import effectledger.formats.source.Wording;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Pattern;

/** Lays rules out as a person would: a line for each key, modifier and tag, so that a change is a small diff. */
public final class YamlText {
    private static final int WIDTH = 140;
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null|true|false)$)[\\w/][\\w./]*+|-\\d[\\d.]*+");

    private final StringBuilder text = new StringBuilder();

    public YamlText line(String line) {
        text.append(line).append('\n');
        return this;
    }

    public YamlText comment(String indent, String comment) {
        return line(indent + "# " + Wording.printable(comment).replaceAll("[\\ufffe\\uffff]", "?"));
    }

    /** On one line if it fits there. */
    public YamlText entry(String indent, String key, Object value) {
        return entry(indent, indent, key, value);
    }

    /** With a line for each of its parts. */
    public YamlText block(String indent, String key, Object value) {
        return block(indent, indent, key, value);
    }

    private YamlText entry(String lead, String indent, String key, Object value) {
        String line = lead + scalar(key) + ": " + inline(value);
        boolean listOfMaps = value instanceof List<?> items && items.stream().anyMatch(Keys.class::isInstance);
        return listOfMaps || line.length() > WIDTH ? block(lead, indent, key, value) : line(line);
    }

    private YamlText block(String lead, String indent, String key, Object value) {
        String head = lead + scalar(key) + ":";
        if (value instanceof Keys keys && !keys.isEmpty()) {
            line(head);
            keys.entries().forEach((inner, part) -> entry(indent + "  ", inner, part));
        } else if (value instanceof List<?> items && !items.isEmpty()) {
            line(head);
            items.forEach(item -> item(indent + "  ", item));
        } else {
            line(head + " " + inline(value));
        }
        return this;
    }

    private void item(String indent, Object item) {
        String line = indent + "- " + inline(item);
        if (line.length() <= WIDTH || !(item instanceof Keys keys)) {
            line(line);
            return;
        }
        String lead = indent + "- ";
        for (var entry : keys.entries().entrySet()) {
            entry(lead, indent + "  ", entry.getKey(), entry.getValue());
            lead = indent + "  ";
        }
    }

    private static String inline(Object value) {
        if (value instanceof Keys keys) {
            return keys.entries().entrySet().stream()
                    .map(entry -> scalar(entry.getKey()) + ": " + inline(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(YamlText::inline).collect(joining(", ", "[", "]"));
        }
        if (value instanceof Float number) {
            return number(number);
        }
        if (value instanceof String word) {
            return scalar(word);
        }
        return value == Keys.NULL ? "null" : value.toString();
    }

    private static String scalar(String word) {
        return PLAIN.matcher(word).matches() ? word : Json.MAPPER.writeValueAsString(word);
    }

    /** The shortest decimal that is the same float, which is what the designer typed. */
    public static String number(float value) {
        BigDecimal exact = new BigDecimal(value);
        for (int digits = 1; ; digits++) {
            String rounded =
                    exact.round(new MathContext(digits)).stripTrailingZeros().toPlainString();
            if (Float.parseFloat(rounded) == value) {
                return rounded;
            }
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
