package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.store.CommitHook;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.upgrade.FeatureSwitch;
import effectledger.schemas.Event;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Files one partition's committed events under their matches, and sends on the result of each match that ends. */
final class HistoryWriter implements Processor<byte[], byte[], byte[], byte[]> {
    private static final Logger LOG = LoggerFactory.getLogger(HistoryWriter.class);

    private final TopicCodec<Event> codec;
    private final History history;
    private final FeatureSwitch features;
    private final ResultsTopic resultsTopic;
    private final RulesTopic rules;
    private final Retries retries;
    private @Nullable PartitionWriter task;

    HistoryWriter(
            TopicCodec<Event> codec, History history, ResultsTopic resultsTopic, RulesTopic rules, Retries retries) {
        this.codec = codec;
        this.history = history;
        this.resultsTopic = resultsTopic;
        this.rules = rules;
        this.retries = retries;
        features = rules.features();
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        // The store may come from an instance that saw the level rise first.
        retries.until(features::levelNow);
        task = new PartitionWriter(context);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        codec.readIfSound(record.value())
                .ifPresent(event -> requireNonNull(task).file(event, record));
    }

    @Override
    public void close() {
        if (task != null) {
            task.close();
            task = null;
        }
    }

    /** Lives from {@code init} to {@code close}. An aborted or moved task takes what it had not saved with it. */
    private final class PartitionWriter {
        private final int partition;
        private final Store store;
        private final EventBlocks blocks;
        private final MatchIndexes indexes;
        private final ResultWriter results;
        private final CommitHook hook;
        private final Map<String, GrowingMatch> growing = new HashMap<>();

        PartitionWriter(ProcessorContext<byte[], byte[]> context) {
            partition = context.taskId().partition();
            store = new Store(context, features::level);
            blocks = new EventBlocks(store, codec);
            indexes = new MatchIndexes(store, blocks);
            results = new ResultWriter(context, store, blocks, indexes, resultsTopic, rules, retries);
            hook = CommitHook.beforeEachCommit(context, this::save);
            history.open(partition, store, results::owesNothing);
        }

        void file(Event event, Record<byte[], byte[]> record) {
            if (!features.level().couldHaveGiven(event)) {
                // The level has risen. A checkpoint in the older form would lose what the event brings.
                retries.until(features::levelNow);
            }
            String id = event.getMatch();
            GrowingMatch match = growing.computeIfAbsent(id, unused -> blocks.head(id)
                    .or(() -> GrowingMatch.before(event, record.timestamp()))
                    .map(head -> new GrowingMatch(head, blocks, indexes))
                    .orElse(null));
            if (match != null && match.expects(event) && Arrays.equals(record.key(), id.getBytes(UTF_8))) {
                match.add(event, record.value());
            } else {
                LOG.warn(
                        "Passing over an event with seq {} that is not its match's next. Verify the match.",
                        event.getSeq());
            }
        }

        private void save() {
            growing.forEach((id, match) -> {
                if (match.hasEnded()) {
                    results.owe(id);
                }
                match.save();
                history.grew(id);
            });
            growing.clear();
            results.beforeCommit();
        }

        void close() {
            history.close(partition, store);
            hook.close();
            results.close();
            store.close();
        }
    }
}
