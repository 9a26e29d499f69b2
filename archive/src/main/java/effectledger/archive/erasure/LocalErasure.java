package effectledger.archive.erasure;

import effectledger.archive.Archive;
import effectledger.archive.archiving.Archiver;
import effectledger.engine.Plugins;
import effectledger.engine.results.Totals;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.projections.history.History;
import effectledger.projections.totals.TotalsService;
import effectledger.schemas.PlayerMatch;
import effectledger.schemas.kafka.StoreCodec;
import effectledger.schemas.kafka.Topics;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The share of an erasure that falls to an instance with history: the player's matches in its partitions. Thread-safe. */
public record LocalErasure(
        History history,
        TotalsService totals,
        Archive archive,
        Archiver archiver,
        RulesTopic rules,
        Plugins plugins,
        Topics topics,
        Cluster cluster) {

    private static final StoreCodec<PlayerMatch> RESULT = new StoreCodec<>(PlayerMatch.class);
    private static final Duration PATIENCE = Duration.ofSeconds(45);

    /**
     * Returns once history has applied all that it did.
     *
     * @throws Unavailable if the store is away, or history is moving; what was done by then stays done
     */
    public ErasureShare run(ErasureRequest request) {
        archiver.catchUp();
        Set<Integer> partitions = history.archiving().heldPartitions();
        List<String> matches = history.naming(request.player());
        if (!partitions.equals(history.archiving().heldPartitions())) {
            throw new Unavailable("History is being moved. Try again.");
        }
        if (!request.dryRun()) {
            archiver.archiveNow(matches);
        }
        List<MatchOutcome> outcomes;
        try (LiveRecords live = new LiveRecords(topics, cluster)) {
            MatchErasure erasure = new MatchErasure(request, history, archive, archiver, rules, plugins, live);
            outcomes = matches.stream()
                    .flatMap(match -> erasure.of(match).stream())
                    .toList();
        }
        archiver.catchUp();
        return new ErasureShare(
                List.copyOf(partitions),
                outcomes,
                resultsLeft(outcomes, request.player()),
                matchesInTotals(request.player()));
    }

    static PlayerMatch decode(String resultLeft) {
        return RESULT.decode(Base64.getDecoder().decode(resultLeft));
    }

    private List<String> resultsLeft(List<MatchOutcome> outcomes, String player) {
        return outcomes.stream()
                .filter(outcome -> outcome.action() == MatchOutcome.Action.kept)
                .flatMap(outcome -> history.result(outcome.match()).stream())
                .flatMap(result -> Totals.byPlayer(result).stream())
                .filter(played -> played.getResult().getPlayer().equals(player))
                .map(played -> Base64.getEncoder().encodeToString(RESULT.encode(played)))
                .toList();
    }

    private @Nullable Long matchesInTotals(String player) {
        if (!totals.awaitCounted(PATIENCE)) {
            throw new Unavailable("The players' totals are still catching up. Try again.");
        }
        return totals.holds(player)
                ? totals.of(player).map(sum -> sum.getTotals().getMatches()).orElse(0L)
                : null;
    }
}
