package effectledger.processor;

import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.store.CommitHook;
import effectledger.plumbing.store.Store;
import effectledger.processor.decide.CommandDispatcher;
import effectledger.processor.decide.OpenMatches;
import effectledger.processor.decide.RulesForStarts;
import effectledger.processor.decide.SharedByTasks;
import effectledger.processor.intake.CommandIntake;
import effectledger.processor.intake.FeatureGate;
import effectledger.processor.intake.ReceivedCommand;
import effectledger.processor.output.ProjectionWriter;
import effectledger.processor.output.TaskOutput;
import effectledger.processor.store.MatchWriter;
import effectledger.processor.store.StoreKeys;
import effectledger.processor.waiting.Backlog;
import effectledger.processor.waiting.CommandBatch;
import effectledger.processor.waiting.EarlyCommands;
import effectledger.schemas.Command;
import effectledger.schemas.Origin;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * One partition of commands, from the moment that its store is restored until it is aborted, moved or stopped. All that
 * the processor holds in memory hangs from here, and so goes with it.
 */
final class PartitionTask implements AutoCloseable {
    /** How long a batch gathers commands. A commit ends it sooner, so no command misses its commit by waiting. */
    private static final Duration GATHERING = Duration.ofMillis(20);

    private final ProcessorContext<byte[], ProducerRecord<byte[], byte[]>> context;
    private final SharedByTasks shared;
    private final CommandIntake intake;
    private final TaskOutput output;
    private final OpenMatches matches;
    private final CommandDispatcher dispatcher;
    private final RulesForStarts rules;
    private final CommandBatch batch;
    private final Backlog backlog;
    private final EarlyCommands early;
    private final UnfinishedWork unfinished;
    private final CommitHook hook;
    private final Cancellable chores;
    private @Nullable Cancellable gathering;
    private @Nullable Cancellable resuming;
    private boolean workedSinceCommit;

    PartitionTask(ProcessorContext<byte[], ProducerRecord<byte[], byte[]>> context, SharedByTasks shared) {
        this.context = context;
        this.shared = shared;
        Store store = new Store(context, shared.gate()::level);
        if (store.get(StoreKeys.REBUILDING).isPresent()) {
            throw new BadSetup("A rebuild did not finish. Run `ledger rebuild` again.");
        }
        TopicCodec<Command> commands = shared.codecs().commands();
        intake = new CommandIntake(commands, shared.partitions());
        int partition = context.taskId().partition();
        Consumer<ProducerRecord<byte[], byte[]>> sink =
                out -> context.forward(new Record<>(out.key(), out, out.timestamp(), out.headers()));
        output = new TaskOutput(shared.codecs(), partition, shared.meters(), sink);
        MatchWriter writer = new MatchWriter(store, shared.settings().tombstoneAfter());
        ProjectionWriter projections = new ProjectionWriter(
                shared.codecs(), partition, writer, topic -> ProjectionWriter.Filter.EVERYTHING, sink);
        early = new EarlyCommands(store, commands, output);
        batch = new CommandBatch(shared.settings().commitInterval());
        backlog = new Backlog(store, commands);
        matches = new OpenMatches(store, writer, projections, shared);
        rules = new RulesForStarts(shared.rulebooks());
        dispatcher = new CommandDispatcher(store, matches, early, rules, writer, output, shared);
        unfinished = new UnfinishedWork(context, dispatcher.busy(), output::nudge);
        Housekeeping housekeeping = new Housekeeping(store, matches, early, output, projections, shared);
        hook = CommitHook.beforeEachCommit(context, this::save);
        chores = context.schedule(Housekeeping.INTERVAL, PunctuationType.WALL_CLOCK_TIME, now -> {
            resume();
            if (idle()) {
                housekeeping.run(System.currentTimeMillis());
            }
        });
    }

    void process(Record<byte[], byte[]> record) {
        var place = context.recordMetadata().orElseThrow();
        if (batch.isEmpty()) {
            shared.clock().start();
            unfinished.recordRead(place.offset(), idle());
        }
        CommandIntake.Verdict verdict = intake.screen(
                record.key(),
                record.value(),
                record.headers(),
                new Origin(place.partition(), place.offset(), record.timestamp()));
        if (verdict instanceof CommandIntake.Here here && passesGate(here.received())) {
            gather(here.received());
        } else if (verdict instanceof CommandIntake.Elsewhere elsewhere && passesGate(elsewhere.received())) {
            output.forward(
                    elsewhere.received(),
                    shared.partitions().of(elsewhere.received().match()));
        } else if (verdict instanceof CommandIntake.Unfit unfit) {
            // Its reject follows those of the commands that were read before it.
            takeBatch();
            output.reject(unfit.reject());
        }
    }

    /** Rejects what the ledger has not turned on, before it can reach an instance that would misread it. */
    private boolean passesGate(ReceivedCommand received) {
        Optional<String> objection = shared.gate().objection(received);
        if (objection.isPresent()) {
            takeBatch();
            output.reject(FeatureGate.REASON, objection.get(), received);
        }
        return objection.isEmpty();
    }

    private void gather(ReceivedCommand received) {
        batch.add(received);
        if (batch.isFull()) {
            takeBatch();
        } else if (gathering == null) {
            gathering = context.schedule(GATHERING, PunctuationType.WALL_CLOCK_TIME, now -> takeBatch());
        }
    }

    private void takeBatch() {
        if (gathering != null) {
            gathering.cancel();
            gathering = null;
        }
        if (batch.isEmpty()) {
            return;
        }
        if (batch.namesRules()) {
            rules.askAgain();
        }
        batch.offerTo(this::takeNow).forEach(backlog::add);
        work();
    }

    private boolean takeNow(ReceivedCommand received) {
        // Nothing overtakes work that was paused, so where the pauses fall changes no outcome.
        if (!idle() || outOfTime()) {
            return false;
        }
        unfinished.handedOutOfTurn();
        dispatcher.take(received);
        work();
        return true;
    }

    private void resume() {
        shared.clock().start();
        takeBatch();
        work();
    }

    private void handOver(ReceivedCommand received) {
        unfinished.handedToDispatcher(received);
        dispatcher.take(received);
    }

    private void work() {
        while (!idle()) {
            if (outOfTime()) {
                pause();
                return;
            }
            workedSinceCommit = true;
            if (dispatcher.busy()) {
                dispatcher.step();
            } else {
                handOver(backlog.remove());
            }
        }
        if (resuming != null) {
            resuming.cancel();
            resuming = null;
        }
    }

    private boolean idle() {
        return !dispatcher.busy() && backlog.isEmpty();
    }

    /** Each task gets one step in every transaction, however much time the others took. */
    private boolean outOfTime() {
        return shared.clock().spent() && workedSinceCommit;
    }

    private void pause() {
        context.commit();
        if (resuming == null) {
            resuming = context.schedule(Duration.ofMillis(1), PunctuationType.WALL_CLOCK_TIME, now -> resume());
        }
    }

    private void save() {
        takeBatch();
        dispatcher.save();
        // The first release would pass the figure on unchanged for as long as it had the partition, and reject a nudge.
        if (!shared.gate().level().isFirst()) {
            unfinished.publish(dispatcher.busy(), backlog, early);
        }
        workedSinceCommit = false;
        shared.clock().committing();
    }

    @Override
    public void close() {
        hook.close();
        chores.cancel();
        if (gathering != null) {
            gathering.cancel();
        }
        if (resuming != null) {
            resuming.cancel();
        }
        matches.close();
    }
}
