package effectledger.plumbing.rules;

import java.util.Locale;

/**
 * One whole publication in the {@code rules} topic. A version may have several.
 *
 * @param nameKey its {@linkplain #keyOf name, as names are compared}
 * @param publishedAt in milliseconds since 1970 UTC
 */
public record RulesPublication(String hash, String nameKey, long publishedAt) {
    public static String keyOf(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
