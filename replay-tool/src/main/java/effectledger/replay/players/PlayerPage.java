package effectledger.replay.players;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import effectledger.replay.answers.FindingRow;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A player at a glance. In JSON, the career's fields stand beside the others.
 *
 * @param recentMatches newest first, open ones too
 * @param recentFindings those whose suspect they are, from the newest match on
 */
public record PlayerPage(
        String player,
        @JsonUnwrapped Career career,
        List<Appearance> recentMatches,
        boolean moreMatches,
        List<FindingRow> recentFindings,
        boolean moreFindings) {

    private static final Comparator<@Nullable Instant> NEWEST_FIRST = nullsLast(reverseOrder());

    /** Puts together the shares of all instances, one of which had the career. */
    public static PlayerPage of(String player, Career career, List<PlayerShare> shares, int limit) {
        List<Appearance> matches = shares.stream()
                .flatMap(share -> share.matches().stream())
                .sorted(comparing(Appearance::startedAt, NEWEST_FIRST))
                .toList();
        List<FindingRow> findings = shares.stream()
                .flatMap(share -> share.findings().stream())
                .sorted(comparing(FindingRow::startedAt, NEWEST_FIRST))
                .toList();
        return new PlayerPage(
                player,
                career.matches() > 0 || matches.isEmpty()
                        ? career
                        : Career.ahead(
                                matches.get(0).playerName(), matches.get(0).team()),
                matches.stream().limit(limit).toList(),
                matches.size() > limit,
                findings.stream().limit(limit).toList(),
                findings.size() > limit);
    }

    /** Whether no match is known to have had the player. */
    public boolean hasNoMatch() {
        return career.matches() == 0 && recentMatches.isEmpty() && !moreMatches;
    }
}
