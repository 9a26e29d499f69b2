package effectledger.replay.cases;

import static java.util.Comparator.comparingLong;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.audit.Auditor;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.replay.file.FightFile;
import effectledger.replay.players.Appearance;
import effectledger.schemas.Authority;
import effectledger.schemas.FindingNotice;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a case's fights say about its player. */
public final class CaseSummary {
    private static final int MOST_LISTED = 500;

    private final String player;
    private final @Nullable Rulebook rules;
    private final List<Played> matches = new ArrayList<>();
    private final Map<String, Kind> kinds = new TreeMap<>();
    private final List<Finding> listed = new ArrayList<>();
    private long findingCount;
    private long othersCount;

    /** Which rules a fight's findings come from: none, those that it was played under, or those given for the case. */
    public enum Check {
        NONE,
        OWN_RULES,
        GIVEN_RULES
    }

    /**
     * One fight.
     *
     * @param file its name in the case
     * @param findings those whose suspect the player is
     * @param othersFindings those that are due to anyone else, or to nobody
     */
    public record Played(
            String file,
            @Nullable Instant startedAt,
            Appearance part,
            Check check,
            long findings,
            long othersFindings) {}

    /** How often one kind of finding came up, and how many of those were to the player's gain. */
    public record Kind(String kind, long times, long favouring) {
        Kind plus(Kind other) {
            return new Kind(kind, times + other.times, favouring + other.favouring);
        }
    }

    /** A finding and its event. One that comes from the given rules has none, since it is not in the fight. */
    public record Finding(FindingNotice notice, @Nullable Long seq) {}

    /** @param rules to hold recorded fights against, in place of their own */
    CaseSummary(String player, @Nullable Rulebook rules) {
        this.player = player;
        this.rules = rules;
    }

    public String player() {
        return player;
    }

    /** The rules that were given for the case, if any fight was held against them. */
    public @Nullable Rulebook givenRules() {
        return matches.stream().anyMatch(match -> match.check() == Check.GIVEN_RULES) ? rules : null;
    }

    public List<Played> matches() {
        return List.copyOf(matches);
    }

    /** The findings about the player, summed up, the commonest first. */
    public List<Kind> kinds() {
        return kinds.values().stream()
                .sorted(comparingLong(Kind::times).reversed())
                .toList();
    }

    /** The first of the {@link #findingCount}. */
    public List<Finding> findings() {
        return List.copyOf(listed);
    }

    public long findingCount() {
        return findingCount;
    }

    void add(String file, FightFile fight, @Nullable Instant startedAt) {
        FileCatalogue catalogue = new FileCatalogue(List.of(fight));
        Overview overview = catalogue.overview(fight.match());
        Check check = checkOf(overview);
        long ownBefore = findingCount;
        long othersBefore = othersCount;
        if (check == Check.GIVEN_RULES) {
            new Auditor(rules, Plugins.discover()).add(fight, notice -> count(new Finding(notice, null)));
        } else {
            try (Stream<FindingRow> rows = catalogue.findings(fight.match())) {
                rows.forEachOrdered(
                        row -> count(new Finding(row.finding(), row.finding().getSeq())));
            }
        }
        Appearance part = Appearance.of(player, overview, catalogue);
        matches.add(new Played(
                file,
                startedAt == null ? part.startedAt() : startedAt,
                part,
                check,
                findingCount - ownBefore,
                othersCount - othersBefore));
    }

    private Check checkOf(Overview match) {
        if (match.authority() != Authority.game) {
            return Check.OWN_RULES;
        }
        if (rules != null) {
            return Check.GIVEN_RULES;
        }
        return Rulebook.isEmpty(match.rulesHash()) ? Check.NONE : Check.OWN_RULES;
    }

    private void count(Finding finding) {
        FindingNotice notice = finding.notice();
        if (!player.equals(notice.getSuspectPlayer())) {
            othersCount++;
            return;
        }
        Kind one = new Kind(notice.getKind(), 1, Boolean.TRUE.equals(notice.getFavours()) ? 1 : 0);
        kinds.merge(one.kind(), one, Kind::plus);
        if (++findingCount <= MOST_LISTED) {
            listed.add(finding);
        }
    }
}
