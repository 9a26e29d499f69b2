package effectledger.server.kafka;

import effectledger.engine.Rulebook;
import effectledger.engine.summary.Blame;
import effectledger.engine.summary.Stakes;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.plumbing.rules.PublishedRules;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.projections.history.History;
import effectledger.projections.history.MatchFilter;
import effectledger.projections.history.MatchFinding;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.archive.Archive;
import effectledger.replay.archive.NoSuchMatch;
import effectledger.replay.archive.Search;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import effectledger.schemas.kafka.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The matches in this instance's share of history. */
public final class HistoryArchive implements Archive {
    /** History, and the gaps that it cannot know of: a waiting command is not an event. */
    public record Share(History history, WaitingMatches gaps) {}

    private final @Nullable Share share;
    private final RulesTopic rules;
    private final LedgerReader reader;
    private final Topics topics;

    /** An instance with no share has only the rules, and forwards the rest. */
    public HistoryArchive(@Nullable Share share, RulesTopic rules, LedgerReader reader, Topics topics) {
        this.share = share;
        this.rules = rules;
        this.reader = reader;
        this.topics = topics;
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
        return history()
                .matches(filter(search))
                .filter(summary -> search.fitsId(summary.getMatch()))
                .map(this::overview);
    }

    @Override
    public Stream<FindingRow> findings(Search search) {
        return rows(history().findings(filter(search))).filter(search::fitsFinding);
    }

    @Override
    public Stream<FindingRow> findings(String match) {
        return rows(history().findings(summary(match).getMatch()));
    }

    @Override
    public Optional<Rules> rules(String nameOrHash) {
        return nameOrHash.equals(Rulebook.EMPTY.hash())
                ? Optional.of(Rulebook.EMPTY.model())
                : rules.find(nameOrHash).map(PublishedRules::rules);
    }

    @Override
    public Verdict verify(String match, Verification verification) {
        return new TopicVerification(reader.checking(verification.budget()::checkSearch), topics)
                .verify(fight(match), verification);
    }

    @Override
    public void awaitBeyond(String match, long seq, Duration wait) throws InterruptedException {
        history().awaitBeyond(match, seq, wait);
    }

    private MatchSummary summary(String match) {
        return history().summary(match).orElseThrow(() -> new NoSuchMatch(match));
    }

    private Overview overview(MatchSummary summary) {
        return Overview.of(
                summary,
                Instant.ofEpochMilli(summary.getStartedAt()),
                history().players(summary.getMatch()),
                share().gaps().of(summary));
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
