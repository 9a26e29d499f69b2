package effectledger.plumbing.settings;

import effectledger.plumbing.failures.BadSetup;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads settings' text as values of their kinds, or throws a {@link BadSetup} that names the key. */
final class SettingValues {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern COMMA = Pattern.compile(" *, *");
    private static final String SCHEMA_ID = "(\\d{1,10}|[0-9a-f-]{36})";
    private static final Pattern SCHEMA_IDS = Pattern.compile("(" + SCHEMA_ID + "( *, *" + SCHEMA_ID + ")*)?");
    private static final Pattern DURATION = Pattern.compile("(?!\\d{5,} *y)(\\d{1,9}) *(ms|s|m|h|d|y)");

    private final Map<String, String> all;

    SettingValues(Map<String, String> all) {
        this.all = all;
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(all.get(key)).map(String::strip);
    }

    String required(String key, String meaning) {
        return text(key)
                .filter(value -> !value.isEmpty())
                .orElseThrow(() -> new BadSetup(key + " is not set. Set it to " + meaning + "."));
    }

    Optional<Matcher> matching(String key, Pattern form, String expected) {
        return text(key).map(value -> {
            Matcher matcher = form.matcher(value);
            if (!matcher.matches()) {
                throw new BadSetup("%s is \"%s\". Set it to %s.".formatted(key, value, expected));
            }
            return matcher;
        });
    }

    Optional<Integer> number(String key, int least) {
        String expected = "a whole number of at least " + least;
        Optional<Integer> number = matching(key, NUMBER, expected).map(found -> Integer.valueOf(found.group()));
        if (number.isPresent() && number.get() < least) {
            throw new BadSetup("%s is %d. Set it to %s.".formatted(key, number.get(), expected));
        }
        return number;
    }

    Set<String> schemaIds(String key) {
        return matching(key, SCHEMA_IDS, "whole numbers or lower-case GUIDs, with commas between").stream()
                .flatMap(found -> COMMA.splitAsStream(found.group()))
                .filter(id -> !id.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    Optional<Duration> duration(String key) {
        return duration(key, "such as 250ms, 30s, 10m, 2h or 7d");
    }

    Optional<Duration> duration(String key, String examples) {
        return matching(key, DURATION, "a time with its unit, " + examples)
                .map(found -> unit(found.group(2)).getDuration().multipliedBy(Long.parseLong(found.group(1))));
    }

    private static ChronoUnit unit(String letters) {
        return switch (letters) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            case "d" -> ChronoUnit.DAYS;
            default -> ChronoUnit.YEARS;
        };
    }

    /** The settings whose keys start with a prefix, without it. */
    Map<String, Object> under(String prefix) {
        Map<String, Object> found = new HashMap<>();
        all.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), value);
            }
        });
        return found;
    }
}
