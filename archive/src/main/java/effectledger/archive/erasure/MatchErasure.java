package effectledger.archive.erasure;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import effectledger.archive.Archive;
import effectledger.archive.archiving.Archiver;
import effectledger.archive.archiving.HistoryFight;
import effectledger.archive.erasure.MatchOutcome.Action;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.engine.Plugins;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.projections.history.ArchivingState;
import effectledger.projections.history.History;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.redaction.Redaction;
import effectledger.replay.redaction.Redaction.Obstacle;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Erases the player from one match at a time. The entry in the manifest is the last step, and what makes history forget
 * them. So after a crash the match is either still listed as theirs, or needs nothing but its old file swept away.
 */
record MatchErasure(
        ErasureRequest request,
        History history,
        Archive archive,
        Archiver archiver,
        RulesTopic rules,
        Plugins plugins,
        LiveRecords live) {

    private static final int MOST_ATTEMPTS = 20;

    /** Empty if the match no longer names them. */
    Optional<MatchOutcome> of(String match) {
        for (int attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
            try {
                return new Attempt(match).run();
            } catch (Overtaken e) {
                archiver.catchUp();
            }
        }
        throw new Unavailable("A match kept changing in the archive while it was being erased. Try again.");
    }

    /** Another erasure, an expiry or a hold came first. */
    private static final class Overtaken extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Decides on what is known as of one position in the manifest, and enters that unless it has been overtaken. */
    private final class Attempt {
        private final ArchivingState state = history.archiving();
        private final String match;
        private final int partition;
        private final long since;
        private final @Nullable ArchivedMatch archived;

        Attempt(String match) {
            this.match = match;
            partition = state.partitionOf(match);
            since = state.position(partition);
            archived = state.archived(match)
                    .filter(entry -> entry.getEnded() || entry.getCutShort())
                    .orElse(null);
        }

        Optional<MatchOutcome> run() {
            List<String> players =
                    history.players(match).stream().map(Participant::getPlayer).toList();
            return history.summary(match)
                    .filter(summary -> history.names(summary, request.player()))
                    .flatMap(summary -> hindrance(summary, players).or(() -> erase(summary)));
        }

        private Optional<MatchOutcome> hindrance(MatchSummary summary, List<String> players) {
            var holds = archive.holds().now();
            if (holds.player(request.player()) || holds.covers(match, players)) {
                return kept(MatchOutcome.HELD, "A hold is on it, or on one of its players.");
            }
            if (archived == null && !summary.getEnded()) {
                return kept(MatchOutcome.OPEN, "It has not ended.");
            }
            return archived == null && !request.dryRun()
                    ? kept(
                            MatchOutcome.NOT_ARCHIVED,
                            "It has only just ended, or \"ledger archive\" says what is wrong.")
                    : Optional.empty();
        }

        private Optional<MatchOutcome> erase(MatchSummary summary) {
            try {
                Fight fight = archived != null ? archive.fight(archived) : fromHistory(summary);
                Redaction redaction = Redaction.of(fight, request.player(), plugins);
                if (redaction.changesNothing()) {
                    return Optional.empty();
                }
                return Optional.of(redaction
                        .obstacle()
                        .map(obstacle -> deleteOrKeep(obstacle, spawnedIn(fight)))
                        .orElseGet(() -> redact(fight, redaction)));
            } catch (DamagedFight | Unavailable e) {
                // Whoever replaces or sweeps a file deletes it at once, even under its reader or writer.
                if (archive.manifest()
                        .after(since)
                        .flatMap(part -> part.getEntries().stream())
                        .anyMatch(this::mayOvertake)) {
                    throw new Overtaken();
                }
                if (e instanceof Unavailable) {
                    throw e;
                }
                return Optional.of(deleteOrKeep(new Obstacle("damaged", String.valueOf(e.getMessage())), Set.of()));
            }
        }

        private boolean mayOvertake(ManifestEntry entry) {
            return entry.getMatch() == null
                    ? !entry.getDropped().isEmpty()
                    : entry.getMatch().getMatch().equals(match);
        }

        private MatchOutcome redact(Fight fight, Redaction redaction) {
            if (!request.dryRun()) {
                ArchivedMatch before = requireNonNull(archived);
                ArchivedFile file = archive.upload(redaction.applyTo(fight), 1);
                live.clearActors(partition, match, redaction.actors());
                enter(ManifestEntries.redacted(
                        ArchivedMatch.newBuilder(before).setFiles(List.of(file)).build(), before));
            }
            return new MatchOutcome(match, Action.redacted, null, null, redaction.caveats());
        }

        private MatchOutcome deleteOrKeep(Obstacle obstacle, Set<String> actors) {
            if (!request.wholeMatches()) {
                return MatchOutcome.kept(match, obstacle.reason(), obstacle.detail());
            }
            if (!request.dryRun()) {
                live.clearActors(partition, match, actors);
                live.clearStatus(partition, match);
                enter(ManifestEntries.deleted(requireNonNull(archived), "a player was erased."));
            }
            List<String> caveats = Redaction.mentions(match, request.player())
                    ? List.of("Their id is part of the match's, which the manifest and the seal keep.")
                    : List.of();
            return new MatchOutcome(match, Action.deleted, obstacle.reason(), obstacle.detail(), caveats);
        }

        private void enter(ManifestEntry entry) {
            if (archive.enter(since, List.of(entry)).entered().isEmpty()) {
                throw new Overtaken();
            }
        }

        private Set<String> spawnedIn(Fight fight) {
            if (!request.wholeMatches() || request.dryRun()) {
                return Set.of();
            }
            try (Stream<Event> events = fight.events(1)) {
                return events.filter(event -> event.getType() == EventType.ActorSpawned)
                        .map(Event::getActor)
                        .filter(Objects::nonNull)
                        .collect(toSet());
            }
        }

        private Fight fromHistory(MatchSummary summary) {
            return new HistoryFight(
                    history, summary, () -> rules.pinned(summary.getTerms().getRulesHash())
                            .orElseThrow(() -> new DamagedFight("Its rules are no longer in Kafka.")));
        }

        private Optional<MatchOutcome> kept(String reason, String detail) {
            return Optional.of(MatchOutcome.kept(match, reason, detail));
        }
    }
}
