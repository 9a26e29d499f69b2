package effectledger.replay.catalogue;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Rulebook;
import effectledger.engine.results.ResultTally;
import effectledger.engine.results.Totals;
import effectledger.formats.source.Wording;
import effectledger.replay.BadQuestion;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.answers.FightSummary;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.answers.Parameters;
import effectledger.replay.measure.FightSuspects;
import effectledger.replay.state.Events;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerAggregate;
import effectledger.schemas.Rules;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A handful of fights, such as files, as a catalogue. */
public final class FileCatalogue implements Catalogue {
    private static final long POLL_MILLIS = 50;

    private final Map<String, Fight> fights = new LinkedHashMap<>();
    private final Map<String, FightSummary> summaries = new ConcurrentHashMap<>();
    private final Map<String, MatchResult> results = new ConcurrentHashMap<>();
    private final Map<String, String> damageByMatch = new ConcurrentSkipListMap<>();
    private final List<String> unopened;
    private final boolean listsAroundDamage;

    /** A damaged fight fails every list that it would be in. */
    public FileCatalogue(List<? extends Fight> all) {
        this(all, List.of(), false);
    }

    /**
     * Lists leave a damaged fight out, and {@link #unreadable} names it.
     *
     * @param unopened why each of the other files could not even be opened
     */
    public static FileCatalogue aroundDamage(List<? extends Fight> all, List<String> unopened) {
        return new FileCatalogue(all, unopened, true);
    }

    private FileCatalogue(List<? extends Fight> all, List<String> unopened, boolean listsAroundDamage) {
        this.unopened = List.copyOf(unopened);
        this.listsAroundDamage = listsAroundDamage;
        for (Fight fight : all) {
            if (fights.put(fight.match(), fight) != null) {
                throw new BadQuestion(
                        "Two of the fights are the match " + Wording.quote(fight.match()) + ". Open one at a time.");
            }
        }
    }

    @Override
    public Fight fight(String match) {
        Fight fight = fights.get(match);
        if (fight == null) {
            throw new NoSuchMatch(match);
        }
        return fight;
    }

    @Override
    public Overview overview(String match) {
        try {
            Overview overview = summary(match).overview();
            damageByMatch.remove(match);
            return overview;
        } catch (DamagedFight e) {
            damageByMatch.put(match, String.valueOf(e.getMessage()));
            throw e;
        }
    }

    @Override
    public Stream<Overview> matches(Search search) {
        return fights.keySet().stream()
                .flatMap(this::listed)
                .filter(search::fits)
                .sorted(comparing(Overview::startedAt, nullsLast(reverseOrder())));
    }

    @Override
    public Stream<FindingRow> findings(Search search) {
        return matches(search).flatMap(match -> findings(match.match())).filter(search::fitsFinding);
    }

    @Override
    public Stream<FindingRow> findings(String match) {
        Overview overview = overview(match);
        Fight fight = fight(match);
        FightSuspects suspects = new FightSuspects(fight);
        return fight.events(1)
                .peek(suspects::follow)
                .filter(event -> event.getType() == EventType.Finding)
                .map(suspects::notice)
                .map(finding ->
                        new FindingRow(finding, overview.startedAt(), overview.rulesName(), overview.rulesVersion()));
    }

    @Override
    public Optional<MatchResult> result(String match) {
        return Optional.of(overview(match)).filter(Overview::hasEnded).map(this::resultOf);
    }

    @Override
    public Stream<MatchResult> results(Search search) {
        return matches(search).filter(Overview::hasEnded).map(this::resultOf);
    }

    @Override
    public Stream<PlayerAggregate> players() {
        return Totals.of(results(Search.of(Parameters.none()))).values().stream();
    }

    @Override
    public boolean holdsPlayer(String player) {
        return true;
    }

    @Override
    public Optional<PlayerAggregate> player(String player) {
        return Optional.ofNullable(
                Totals.of(results(Search.ofPlayer(player, null))).get(player));
    }

    @Override
    public Stream<FindingRow> findingsAgainst(String player, @Nullable Instant until) {
        return matches(Search.ofPlayer(player, until))
                .flatMap(match -> findings(match.match()))
                .filter(row -> player.equals(row.finding().getSuspectPlayer()));
    }

    @Override
    public Optional<Rules> rules(String nameOrHash) {
        return fights.values().stream()
                .map(Fight::rules)
                .filter(rules -> rules.getName().equalsIgnoreCase(nameOrHash)
                        || Rulebook.hashOf(rules).equalsIgnoreCase(nameOrHash))
                .findFirst();
    }

    @Override
    public List<String> unreadable() {
        return Stream.concat(unopened.stream(), damageByMatch.values().stream()).toList();
    }

    @Override
    public Verdict verify(String match, Verification verification) {
        return verification.of(fight(match));
    }

    @Override
    public void awaitBeyond(String match, long seq, Duration wait) throws InterruptedException {
        Thread.sleep(Math.min(POLL_MILLIS, wait.toMillis()));
    }

    private Stream<Overview> listed(String match) {
        if (!listsAroundDamage) {
            return Stream.of(overview(match));
        }
        try {
            return damageByMatch.containsKey(match) ? Stream.empty() : Stream.of(overview(match));
        } catch (DamagedFight noted) {
            return Stream.empty();
        }
    }

    private MatchResult resultOf(Overview ended) {
        return results.computeIfAbsent(ended.match(), match -> {
            Fight fight = fight(match);
            long startedAt =
                    requireNonNullElse(ended.startedAt(), Instant.EPOCH).toEpochMilli();
            ResultTally tally = new ResultTally(match, Events.terms(fight), fight.rules(), startedAt);
            try (Stream<Event> events = fight.events(1)) {
                events.forEachOrdered(tally::follow);
            }
            return tally.result();
        });
    }

    private FightSummary summary(String match) {
        Fight fight = fight(match);
        return requireNonNull(summaries.compute(
                match,
                (id, known) ->
                        known != null && known.overview().seq() == fight.lastSeq() ? known : FightSummary.of(fight)));
    }
}
