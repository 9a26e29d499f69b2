package effectledger.replay.balance;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A report on many matches.
 *
 * @param by what sets the groups apart: {@code rules-version} or a key of {@code meta}; null if there are none
 * @param groups by their values, with the matches that have none last
 */
public record Comparison(@Nullable String by, Group total, List<Group> groups) {
    /**
     * Some matches, summed up.
     *
     * @param value null for the total, and for the matches that lack the key
     * @param matchesWithHits those in which a hit would have shown as one. The others' damage and healing are unknown.
     * @param open those that have not ended, and count as far as they have come
     * @param checked those that had rules, without which nothing can be found
     */
    public record Group(
            @Nullable String value,
            long matches,
            long matchesWithHits,
            long open,
            long checked,
            long findings,
            Balance balance) {
        static final Group EMPTY = new Group(null, 0, 0, 0, 0, 0, Balance.EMPTY);

        Group plus(Group other) {
            return new Group(
                    value,
                    matches + other.matches,
                    matchesWithHits + other.matchesWithHits,
                    open + other.open,
                    checked + other.checked,
                    findings + other.findings,
                    balance.plus(other.balance));
        }

        public double perMatch(double sum) {
            return sum / matches;
        }

        /** For damage or healing; null if no match tells. */
        public @Nullable Double perMatchWithHits(double sum) {
            return matchesWithHits == 0 ? null : sum / matchesWithHits;
        }

        /** Null if no match had rules. */
        public @Nullable Double findingsPerCheckedMatch() {
            return checked == 0 ? null : (double) findings / checked;
        }
    }

    /** What a reader must know before trusting the figures, in sentences. */
    public List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        if (total.open() > 0) {
            caveats.add("The figures include " + matches(total.open())
                    + " still open. To leave those out, add --status ended.");
        }
        if (total.matchesWithHits() < total.matches()) {
            caveats.add("Damage and healing leave out " + matches(total.matches() - total.matchesWithHits())
                    + " whose hits are unknown.");
        }
        if (total.checked() < total.matches()) {
            caveats.add(
                    "Findings leave out " + matches(total.matches() - total.checked()) + " recorded with no rules.");
        }
        return caveats;
    }

    private static String matches(long count) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "match" : "matches");
    }

    /** The groups to set side by side: the total, if there are none. */
    public List<Group> compared() {
        return by == null ? List.of(total) : groups;
    }

    /** What to call one of {@link #compared()}. */
    public String label(Group group) {
        return by == null ? "all" : requireNonNullElse(group.value(), "(none)");
    }
}
