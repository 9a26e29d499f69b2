package effectledger.archive.erasure;

import static java.util.Comparator.comparing;

import effectledger.archive.Archive;
import effectledger.archive.erasure.ErasureReport.KafkaCopy;
import effectledger.archive.erasure.MatchOutcome.Action;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.GroupPosition;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.Expiries;
import effectledger.projections.Projections;
import effectledger.projections.totals.TotalsReset;
import effectledger.schemas.PlayerMatch;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An erasure from beginning to end, on the instance that was asked. It keeps no state of its own, which would have to name
 * the player: every run looks at what is left, and does that. Thread-safe.
 */
public final class Erasures {
    private static final Duration PATIENCE = Duration.ofSeconds(45);

    private final Settings settings;
    private final Cluster cluster;
    private final Archive archive;
    private final TotalsReset totals;
    private final @Nullable LocalErasure local;

    /** @param local null on an instance with no history */
    public Erasures(Settings settings, Cluster cluster, Archive archive, @Nullable LocalErasure local) {
        this.settings = settings;
        this.cluster = cluster;
        this.archive = archive;
        this.local = local;
        totals = new TotalsReset(settings, cluster);
    }

    /** First, wait until history has every event so far: a match that it has yet to file would be missed. */
    public void awaitHistory() {
        if (!new GroupPosition(cluster, settings.historyId(), settings.topics().events()).awaitEnd(PATIENCE)) {
            throw new Unavailable("History is still catching up with the events. Try again.");
        }
    }

    /** Then each instance with history does its share. */
    public ErasureShare share(ErasureRequest request) {
        if (local == null) {
            throw new Unavailable("This instance holds no history.");
        }
        return local.run(request);
    }

    /** Last, the totals, the files that were replaced, and the record. */
    public ErasureReport conclude(ErasureRequest request, List<ErasureShare> shares) {
        long matchesInTotals = requireAllCovered(shares);
        // A partition that moved to an instance which had yet to answer was seen twice.
        List<MatchOutcome> matches = shares.stream()
                .flatMap(share -> share.matches().stream())
                .distinct()
                .sorted(comparing(MatchOutcome::match))
                .toList();
        long redacted = count(matches, Action.redacted);
        long deleted = count(matches, Action.deleted);
        long kept = count(matches, Action.kept);
        boolean held = archive.holds().now().player(request.player());
        String ofTotals = held ? "unchanged" : settleTotals(request, shares, matchesInTotals, redacted + deleted > 0);
        Long part =
                request.dryRun() ? null : record("%d redacted, %d deleted, %d kept".formatted(redacted, deleted, kept));
        return new ErasureReport(
                request.dryRun(), kept == 0 && !held, held, redacted, deleted, kept, matches, ofTotals, part, kafka());
    }

    /** A partition that moved to an instance which had answered already was seen by nobody. */
    private long requireAllCovered(List<ErasureShare> shares) {
        long covered = shares.stream()
                .flatMap(share -> share.partitions().stream())
                .distinct()
                .count();
        return shares.stream()
                .map(ErasureShare::matchesInTotals)
                .filter(Objects::nonNull)
                .findAny()
                .filter(found -> covered
                        == cluster.partitions(settings.topics().events()).count())
                .orElseThrow(() -> new Unavailable("History or the totals moved during the erasure. Try again."));
    }

    /** A reset puts the id into Kafka once more, so none is sent where it would change nothing. */
    private String settleTotals(ErasureRequest request, List<ErasureShare> shares, long counted, boolean changed) {
        List<PlayerMatch> left = shares.stream()
                .flatMap(share -> share.resultsLeft().stream())
                .distinct()
                .map(LocalErasure::decode)
                .toList();
        if (!changed && counted == left.size()) {
            return counted == 0 ? "none" : "unchanged";
        }
        if (!request.dryRun()) {
            totals.reset(request.player(), left);
        }
        return left.isEmpty() ? "removed" : "recounted";
    }

    /** The sweep also takes what an earlier run left behind, of matches that history no longer lists as the player's. */
    private long record(String counts) {
        archive.sweep(Duration.ZERO);
        return archive.manifest()
                .append(List.of(ManifestEntries.erasure(counts)))
                .number();
    }

    private List<KafkaCopy> kafka() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        return new Expiries(settings, Projections.ALL, cluster)
                .all().stream()
                        .map(expiry -> new KafkaCopy(
                                expiry.topic(),
                                expiry.within()
                                        .map(within -> now.plusSeconds(within.toSeconds())
                                                .toString())
                                        .orElse(null),
                                expiry.because()))
                        .toList();
    }

    private static long count(List<MatchOutcome> matches, Action action) {
        return matches.stream().filter(match -> match.action() == action).count();
    }
}
