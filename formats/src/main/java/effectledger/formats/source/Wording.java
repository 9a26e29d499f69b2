package effectledger.formats.source;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The parts that messages about users' text are made of. */
public final class Wording {
    private static final int LONGEST_QUOTE = 80;
    private static final int MOST_CHOICES_LISTED = 20;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\u00a0]");

    private Wording() {}

    /** The text in double quotes, cut short if it is long. */
    public static String quote(String text) {
        return '"' + printable(shorten(text)) + '"';
    }

    /** The text, cut short if it is long. */
    public static String shorten(String text) {
        return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    }

    /** The text with control and invisible characters spelled out, so that it cannot steer a terminal. */
    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(escaped(match.group())));
    }

    private static String escaped(String character) {
        return character
                .chars()
                .mapToObj(unit -> String.format("\\u%04x", unit))
                .collect(joining());
    }

    /** {@code a, b or c}. */
    public static String either(Collection<String> choices) {
        List<String> all = List.copyOf(choices);
        int last = all.size() - 1;
        return last < 1 ? String.join("", all) : String.join(", ", all.subList(0, last)) + " or " + all.get(last);
    }

    /** {@code  Did you mean "Health"?} with its leading space, or nothing if no candidate is close. */
    public static String didYouMean(String typed, Iterable<String> candidates) {
        return nearest(typed, candidates)
                .map(name -> " Did you mean " + quote(name) + "?")
                .orElse("");
    }

    /** As {@link #didYouMean}; failing that, the choices if they are few. */
    public static String nearMissOrChoices(String typed, Collection<String> choices) {
        String near = didYouMean(typed, choices);
        boolean few = !choices.isEmpty() && choices.size() <= MOST_CHOICES_LISTED;
        return near.isEmpty() && few ? " Use " + either(choices) + "." : near;
    }

    /** The first of the candidates that are fewest keystrokes away, letter case aside, if it is close at all. */
    public static Optional<String> nearest(String typed, Iterable<String> candidates) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        int allowed = Math.min(3, (wanted.length() + 4) / 4);
        String best = null;
        for (String candidate : candidates) {
            int distance = new LevenshteinDistance(allowed).apply(wanted, candidate.toLowerCase(Locale.ROOT));
            if (distance == 0) {
                return Optional.of(candidate);
            }
            if (distance > 0) {
                best = candidate;
                allowed = distance - 1;
            }
        }
        return Optional.ofNullable(best);
    }
}
