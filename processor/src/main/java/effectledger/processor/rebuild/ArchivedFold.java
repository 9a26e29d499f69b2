package effectledger.processor.rebuild;

import effectledger.engine.BrokenHistory;
import effectledger.engine.results.ResultTally;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.reading.LedgerArchive;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Event;
import effectledger.schemas.OrderState;
import effectledger.schemas.Terms;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/**
 * Folds matches from the archive. They go before Kafka's events, which are then passed over as repeats: Kafka may still
 * hold a player who was erased, or a match that was deleted.
 */
final class ArchivedFold {
    private final LedgerArchive archive;
    private final RulesTopic rules;
    private final boolean skipDamaged;
    /** The trial finds them, so that the real fold publishes nothing of theirs. */
    private final SortedSet<String> damaged = new TreeSet<>();

    ArchivedFold(LedgerArchive archive, RulesTopic rules, boolean skipDamaged) {
        this.archive = archive;
        this.rules = rules;
        this.skipDamaged = skipDamaged;
    }

    Set<String> damaged() {
        return damaged;
    }

    void restore(ArchivedMatch match, PartitionFold fold, @Nullable RecountedResults results) {
        if (match.getFiles().isEmpty() || damaged.contains(match.getMatch())) {
            fold.sealWithoutEvents(match);
            if (results != null) {
                results.leaveOut(match.getMatch());
            }
            return;
        }
        try {
            Reading reading = new Reading(match, fold);
            archive.read(match, reading::take);
            if (reading.tally != null && results != null) {
                results.add(reading.tally.result(), match.getEndedAt());
            }
        } catch (LedgerArchive.DamagedMatch | BrokenHistory | SerializationException e) {
            if (!skipDamaged) {
                throw new BadSetup(
                        ("The archive is damaged in the match %s: %s Restore its files from a backup, or add"
                                        + " --skip-damaged to rebuild without it.")
                                .formatted(match.getMatch(), sentence(e)),
                        e);
            }
            damaged.add(match.getMatch());
            restore(match, fold, results);
        }
    }

    private static String sentence(Exception e) {
        String message = String.valueOf(e.getMessage());
        return message.endsWith(".") ? message : message + ".";
    }

    private final class Reading {
        private final ArchivedMatch match;
        private final PartitionFold fold;
        private @Nullable ResultTally tally;

        Reading(ArchivedMatch match, PartitionFold fold) {
            this.match = match;
            this.fold = fold;
        }

        void take(Event event) {
            Terms terms = event.getTerms();
            if (event.getSeq() == 1 && terms != null && match.getEnded()) {
                tally = new ResultTally(
                        match.getMatch(),
                        terms,
                        rules.pinned(terms.getRulesHash()).orElse(null),
                        match.getStartedAt());
            }
            OrderState order = match.getOrder();
            // The archive keeps only when a match's first and last commands arrived.
            fold.take(
                    event,
                    order == null ? null : order.getNonce(),
                    fold.isOpen(match.getMatch()) ? match.getEndedAt() : match.getArrivedAt());
            if (tally != null) {
                tally.follow(event);
            }
        }
    }
}
