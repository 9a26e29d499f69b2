package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import effectledger.engine.results.ResultTally;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.store.Store;
import effectledger.projections.api.ResultSize;
import effectledger.projections.history.blocks.Block.Hashes;
import effectledger.schemas.Event;
import effectledger.schemas.MatchResult;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works out the result of each match of a partition that has ended, in one pass over its stored events. So an open match
 * costs nothing here, and an old one is no different from a new one.
 *
 * <p>Each commit gives it a slice of time, so that neither a long match nor a backlog outlasts a transaction or holds up
 * the filing of events. A result is stored, sent and struck off in one transaction.
 *
 * <p>It sends none for a match that is archived or deleted: that was sent before, and the topic may have been trimmed since.
 */
final class ResultWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ResultWriter.class);
    private static final Duration SLICE = Duration.ofMillis(50);
    private static final Duration LOOK_AT_LEVEL = Duration.ofSeconds(1);

    private final ProcessorContext<byte[], byte[]> context;
    private final Store store;
    private final EventBlocks blocks;
    private final MatchIndexes indexes;
    private final ResultsTopic topic;
    private final RulesTopic rules;
    private final Retries retries;
    private final BooleanSupplier storeIsWhole;
    private final OwedResults owed;
    private @Nullable Reading reading;
    private @Nullable Cancellable reminder;
    private boolean due;
    private boolean finished;
    private volatile boolean owesNothing;

    ResultWriter(
            ProcessorContext<byte[], byte[]> context,
            PartitionStore partition,
            BooleanSupplier storeIsWhole,
            ResultsTopic topic,
            RulesTopic rules,
            Retries retries) {
        this.context = context;
        this.store = partition.store();
        this.blocks = partition.blocks();
        this.indexes = partition.indexes();
        this.storeIsWhole = storeIsWhole;
        this.topic = topic;
        this.rules = rules;
        this.retries = retries;
        owed = new OwedResults(store, topic, context.taskId().partition(), retries);
        remind();
    }

    void owe(String match) {
        owesNothing = false;
        finished = false;
        due = true;
        owed.add(match);
        remind();
    }

    /** Whether all results are committed. Any thread may ask. */
    boolean owesNothing() {
        return owesNothing;
    }

    /** Any thread may ask. */
    boolean owes(String match) {
        return owed.includes(match);
    }

    /** Stops reading a match whose events are about to go. */
    void abandon(String match) {
        if (reading != null && reading.match.getMatch().equals(match)) {
            reading = null;
        }
    }

    void beforeCommit() {
        if (due && isOn()) {
            long start = System.nanoTime();
            do {
                finished = !step();
            } while (!finished && System.nanoTime() - start < SLICE.toNanos());
        }
        due = false;
    }

    @Override
    public void close() {
        owed.close();
    }

    /**
     * While a released instance may take the partition, matches could end unnoticed after they were reconciled. And until a
     * new store has read the manifest, any of its matches may turn out to be archived.
     */
    private boolean isOn() {
        return !rules.features().level().isFirst() && storeIsWhole.getAsBoolean();
    }

    /** Streams commits a task that has read nothing only if it has punctuated, so this runs only while there is work. */
    private void remind() {
        if (reminder == null) {
            reminder = context.schedule(isOn() ? SLICE : LOOK_AT_LEVEL, PunctuationType.WALL_CLOCK_TIME, now -> {
                requireNonNull(reminder).cancel();
                reminder = null;
                owesNothing = finished;
                due = !finished;
                if (due) {
                    remind();
                }
            });
        }
    }

    /** Does a little, and says whether there may be more to do. */
    private boolean step() {
        if (!owed.isReconciled()) {
            owed.reconcile();
        } else if (reading == null) {
            Optional<String> next = owed.next();
            next.ifPresent(this::begin);
            return next.isPresent();
        } else if (reading.events.hasNext()) {
            follow(reading, reading.events.next());
        } else {
            publish(reading.match, reading.tally.result());
            reading = null;
        }
        return true;
    }

    private void begin(String match) {
        blocks.head(match)
                .filter(head ->
                        head.getStored().getEnded() && Heads.archivedWhole(head).isEmpty())
                .ifPresentOrElse(head -> reading = new Reading(head.getStored()), owed::settle);
    }

    private void follow(Reading read, Event event) {
        try {
            read.tally.follow(event);
        } catch (RuntimeException e) {
            // It would fail again after each restart, and stop the history of every match on the partition.
            LOG.error(
                    "The match {} gets no result, because its events cannot be summed. Verify it.",
                    read.match.getMatch(),
                    e);
            owed.settle();
            reading = null;
        }
    }

    private void publish(MatchSummary match, MatchResult result) {
        indexes.addResult(match, result);
        store.put(HistoryKeys.RESULTS.and(match.getMatch()), ResultSize.cutToFit(result));
        if (owed.settle()) {
            byte[] key = match.getMatch().getBytes(UTF_8);
            context.forward(new Record<>(key, topic.codec().write(result), System.currentTimeMillis()));
        }
    }

    /** The pass over one match, which lasts across commits. */
    private final class Reading {
        final MatchSummary match;
        final Iterator<Event> events;
        final ResultTally tally;

        Reading(MatchSummary match) {
            this.match = match;
            Terms terms = match.getTerms();
            events = blocks.events(match.getMatch(), 1, match.getSeq(), Hashes.LAST)
                    .iterator();
            Rules pinned =
                    retries.until(() -> rules.pinned(terms.getRulesHash())).orElse(null);
            tally = new ResultTally(match.getMatch(), terms, pinned, match.getStartedAt());
        }
    }
}
