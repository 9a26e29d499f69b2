package effectledger.replay.balance;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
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
     */
    public record Group(@Nullable String value, long matches, long matchesWithHits, long findings, Balance balance) {
        static final Group EMPTY = new Group(null, 0, 0, 0, Balance.EMPTY);

        Group plus(Group other) {
            return new Group(
                    value,
                    matches + other.matches,
                    matchesWithHits + other.matchesWithHits,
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
