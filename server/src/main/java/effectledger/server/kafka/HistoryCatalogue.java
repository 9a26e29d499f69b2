package effectledger.server.kafka;

import effectledger.archive.Archive;
import effectledger.archive.archiving.HeldMatches;
import effectledger.archive.archiving.HistoryFight;
import effectledger.engine.summary.Blame;
import effectledger.engine.summary.Stakes;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.projections.history.History;
import effectledger.projections.history.MatchFilter;
import effectledger.projections.history.MatchFinding;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.catalogue.Catalogue;
import effectledger.replay.catalogue.NoSuchMatch;
import effectledger.replay.catalogue.Search;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchResult;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.PlayerAggregate;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The matches in this instance's share of history. */
public final class HistoryCatalogue implements Catalogue {
    /** History, the gaps that it cannot know of since a waiting command is not an event, the players' totals, and any holds. */
    public record Share(
            History history,
            WaitingMatches gaps,
            CountedTotals totals,
            @Nullable HeldMatches held) {}

    private final @Nullable Share share;
    private final RulesTopic rules;
    private final LedgerReader reader;
    private final Settings settings;
    private final @Nullable Archive archive;

    /** An instance with no share has only the rules, and forwards the rest. */
    public HistoryCatalogue(
            @Nullable Share share,
            RulesTopic rules,
            LedgerReader reader,
            Settings settings,
            @Nullable Archive archive) {
        this.archive = archive;
        this.share = share;
        this.rules = rules;
        this.reader = reader;
        this.settings = settings;
    }

    @Override
    public Fight fight(String match) {
        MatchSummary summary = summary(match);
        return new HistoryFight(history(), summary, () -> pinned(summary.getTerms()));
    }

    @Override
    public Overview overview(String match) {
        return overview(summary(match));
    }

    @Override
    public Stream<Overview> matches(Search search) {
        return summaries(search).map(this::overview);
    }

    @Override
    public Stream<FindingRow> findings(Search search) {
        return rows(history().findings(summaries(search), filter(search))).filter(search::fitsFinding);
    }

    @Override
    public Stream<FindingRow> findings(String match) {
        return rows(history().findings(summary(match).getMatch()));
    }

    @Override
    public Optional<MatchResult> result(String match) {
        return history().result(summary(match).getMatch());
    }

    @Override
    public Stream<MatchResult> results(Search search) {
        share().totals().upToDate();
        return summaries(search)
                .filter(MatchSummary::getEnded)
                .flatMap(match -> history().result(match.getMatch()).stream());
    }

    @Override
    public Stream<PlayerAggregate> players() {
        return share().totals().upToDate().all();
    }

    @Override
    public boolean holdsPlayer(String player) {
        return share().totals().caughtUp().holds(player);
    }

    @Override
    public Optional<PlayerAggregate> player(String player) {
        return share().totals().caughtUp().of(player);
    }

    @Override
    public Stream<FindingRow> findingsAgainst(String player, @Nullable Instant until) {
        return rows(history().findingsSuspecting(new MatchFilter(player, null, until, null)))
                .filter(row -> player.equals(row.finding().getSuspectPlayer()));
    }

    @Override
    public Optional<Rules> rules(String nameOrHash) {
        return rules.pinned(nameOrHash);
    }

    @Override
    public Verdict verify(String match, Verification verification) {
        TopicVerification topic = new TopicVerification(reader.checking(verification.budget()::checkSearch), settings);
        ArchivedMatch archived = archived(match);
        try {
            Verdict verdict = archived == null
                    ? topic.verify(fight(match), summary(match).getMeta(), verification)
                    : new ArchivedVerification(archive(), archived, topic)
                            .verify(fight(match), summary(match).getMeta(), verification);
            if (!verdict.ok()) {
                requireUnchanged(match, archived);
            }
            return verdict;
        } catch (DamagedFight e) {
            requireUnchanged(match, archived);
            throw e;
        }
    }

    /** What was replaced or deleted on record meanwhile is no fault of the match. */
    private void requireUnchanged(String match, @Nullable ArchivedMatch archived) {
        if (archived != null) {
            history().archiving().requireLatest(archived);
        } else if (archived(match) != null) {
            throw new Unavailable("The match was archived while it was being verified. Try again.");
        }
    }

    @Override
    public void awaitBeyond(String match, long seq, Duration wait) throws InterruptedException {
        history().awaitBeyond(match, seq, wait);
    }

    private Stream<MatchSummary> summaries(Search search) {
        return history()
                .matches(filter(search))
                .filter(match -> search.fitsUnindexed(match, () -> history().players(match.getMatch())));
    }

    private MatchSummary summary(String match) {
        return history().summary(match).orElseThrow(() -> absent(match));
    }

    private RuntimeException absent(String match) {
        return history().gone(match).<RuntimeException>map(gone -> gone).orElseGet(() -> new NoSuchMatch(match));
    }

    private @Nullable ArchivedMatch archived(String match) {
        return history().head(match).map(HistoryHead::getArchived).orElse(null);
    }

    private Archive archive() {
        if (archive == null) {
            throw new Unavailable("The match is in the archive, and this instance has no archive.url.");
        }
        return archive;
    }

    private Overview overview(MatchSummary summary) {
        Overview overview = Overview.of(
                summary,
                Instant.ofEpochMilli(summary.getStartedAt()),
                history().players(summary.getMatch()),
                share().gaps().of(summary));
        Optional<HistoryHead> head = history().head(summary.getMatch());
        HeldMatches held = share().held();
        return overview.inArchive(
                head.map(HistoryHead::getArchived)
                        .map(HistoryCatalogue::extentOf)
                        .orElse(null),
                head.map(HistoryHead::getErased).orElse(false),
                held == null ? Optional.of(false) : held.covers(overview.match(), overview.players()));
    }

    private static String extentOf(ArchivedMatch archived) {
        return archived.getEnded() ? Overview.WHOLE : archived.getCutShort() ? Overview.CUT_SHORT : Overview.PART;
    }

    private Rules pinned(Terms terms) {
        return rules(terms.getRulesHash())
                .orElseThrow(() -> new DamagedFight(
                        "The rules " + terms.getRulesHash() + ", which the match ran under, are no longer in Kafka."));
    }

    private History history() {
        return share().history();
    }

    private Share share() {
        if (share == null) {
            throw new Unavailable("This instance does not have the role history.");
        }
        return share;
    }

    private static MatchFilter filter(Search search) {
        return new MatchFilter(search.player(), search.since(), search.until(), search.rulesVersion());
    }

    private Stream<FindingRow> rows(Stream<MatchFinding> findings) {
        // A match's findings come together, so only its own stakes are worth keeping.
        Map<String, Stakes> stakesOfMatch = new HashMap<>();
        return findings.map(found -> {
            Terms terms = found.match().getTerms();
            stakesOfMatch.keySet().retainAll(Set.of(found.match().getMatch()));
            Stakes stakes = stakesOfMatch.computeIfAbsent(
                    found.match().getMatch(),
                    unused -> new Stakes(rules(terms.getRulesHash()).orElse(null), terms));
            return new FindingRow(
                    Blame.assign(found.finding(), found.parties(), stakes),
                    Instant.ofEpochMilli(found.match().getStartedAt()),
                    terms.getRulesName(),
                    terms.getRulesVersion());
        });
    }
}
