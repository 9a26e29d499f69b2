package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.NonceHeader;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.store.CommitHook;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.upgrade.FeatureSwitch;
import effectledger.projections.history.blocks.Tail;
import effectledger.projections.history.blocks.TailWindow;
import effectledger.schemas.Event;
import effectledger.schemas.HistoryHead;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Files one partition's committed events under their matches, and sends on the result of each match that ends. */
final class HistoryWriter implements Processor<byte[], byte[], byte[], byte[]> {
    private static final Logger LOG = LoggerFactory.getLogger(HistoryWriter.class);
    /** So a quiet partition has all of its events in its store, and is taken over without reading any again. */
    private static final Duration LONGEST_TAIL = Duration.ofSeconds(30);

    private final TopicCodec<Event> codec;
    private final Cluster cluster;
    private final long tailBytes;
    private final History history;
    private final FeatureSwitch features;
    private final ResultsTopic resultsTopic;
    private final RulesTopic rules;
    private final Retries retries;
    private final @Nullable MatchArchive archive;
    private final IntPredicate isNew;
    private @Nullable PartitionWriter task;

    /** {@code tailBytes} is for the tails of all partitions here. {@code isNew} tells the partitions that have never had a match. */
    HistoryWriter(
            TopicCodec<Event> codec,
            Cluster cluster,
            long tailBytes,
            History history,
            ResultsTopic resultsTopic,
            RulesTopic rules,
            Retries retries,
            @Nullable MatchArchive archive,
            IntPredicate isNew) {
        this.archive = archive;
        this.isNew = isNew;
        this.codec = codec;
        this.cluster = cluster;
        this.tailBytes = tailBytes;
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
        requireNonNull(task).take(record);
    }

    @Override
    public void close() {
        if (task != null) {
            task.close();
            task = null;
        }
    }

    /** Lives from {@code init} to {@code close}. An aborted or moved task takes what it had not saved with it. */
    private final class PartitionWriter implements ArchiveChanges.Filing {
        private final ProcessorContext<byte[], byte[]> context;
        private final int partition;
        private final Store store;
        private final PartitionStore stored;
        private final TailWindow window;
        private final ResultWriter results;
        private final ParkedEvents parked;
        private final @Nullable ManifestPosition manifest;
        private final CommitHook hook;
        private final Map<String, GrowingMatch> growing = new HashMap<>();
        private boolean hasCommitted;

        PartitionWriter(ProcessorContext<byte[], byte[]> context) {
            this.context = context;
            partition = context.taskId().partition();
            store = new Store(context, features::level);
            ConcurrentMap<String, Tail> tails = new ConcurrentHashMap<>();
            stored = PartitionStore.of(store, tails, codec, null);
            window = new TailWindow(
                    store,
                    HistoryKeys.TAILS,
                    tails.values(),
                    stored.blocks()::saveHead,
                    () -> history.shareOf(tailBytes));
            window.committed().ifPresent(this::restoreTails);
            context.schedule(LONGEST_TAIL, PunctuationType.WALL_CLOCK_TIME, now -> window.closeAtCommit());
            parked = new ParkedEvents(store);
            ManifestPosition position =
                    archive == null ? null : new ManifestPosition(context, store, features, isNew.test(partition));
            manifest = position;
            results = new ResultWriter(
                    context, stored, () -> position == null || position.isWhole(), resultsTopic, rules, retries);
            hook = CommitHook.beforeEachCommit(context, this::beforeCommit);
            PartitionStore forReaders = history.open(partition, store, tails, results, position);
            if (archive != null && position != null) {
                ManifestFollower follower = new ManifestFollower(
                        archive,
                        partition,
                        history.archiving()::partitionOf,
                        forReaders,
                        codec,
                        new ArchiveChanges(stored, results, this),
                        position.steps());
                position.start(
                        archive,
                        follower,
                        stored.queues(),
                        end -> parked.release(this::fileParked, () -> {
                            // The next step may change a head, which a later save would put back as it was.
                            save();
                            end.run();
                        }));
            }
        }

        private void restoreTails(TailWindow.Offsets offsets) {
            retries.until(() -> {
                long end = Math.min(offsets.end(), cluster.ends(codec.topic()).getOrDefault(partition, 0L));
                try (var records = cluster.read(codec.topic(), partition, offsets.from(), end)) {
                    records.forEachOrdered(this::takeAgain);
                }
                return end;
            });
            growing.values().forEach(GrowingMatch::restore);
            growing.clear();
        }

        /** The indexes have what the event brought. So may the blocks, and its match then expects a later one. */
        private void takeAgain(ConsumerRecord<byte[], byte[]> record) {
            window.extendTo(record.offset(), record.serializedValueSize());
            codec.readIfSound(record.value()).ifPresent(event -> {
                GrowingMatch match = expecting(event, Optional::empty);
                if (match != null) {
                    match.append(event, record.value(), Math.max(0, record.timestamp()));
                }
            });
        }

        void take(Record<byte[], byte[]> record) {
            byte[] bytes = record.value();
            window.extendTo(context.recordMetadata().orElseThrow().offset(), bytes == null ? 0 : bytes.length);
            codec.readIfSound(bytes).ifPresent(event -> take(event, record));
        }

        private void take(Event event, Record<byte[], byte[]> record) {
            byte[] bytes = record.value();
            if (!Arrays.equals(record.key(), event.getMatch().getBytes(UTF_8))) {
                passOver(event);
            } else if (!fileIfNext(event, bytes, record.timestamp(), nonceOf(event, record)) && !isArchived(event)) {
                if (manifest != null && manifest.awaitsManifest()) {
                    parked.add(context.recordMetadata().orElseThrow().offset(), record.timestamp(), bytes);
                    window.closeAtCommit();
                } else {
                    passOver(event);
                }
            }
        }

        private static @Nullable String nonceOf(Event event, Record<byte[], byte[]> record) {
            return event.getSeq() == 1 ? NonceHeader.in(record.headers()) : null;
        }

        private void fileParked(byte[] bytes, long arrivedAt) {
            Event event = codec.readOwn(bytes);
            if (!fileIfNext(event, bytes, arrivedAt) && !isArchived(event)) {
                passOver(event);
            }
        }

        @Override
        public boolean fileIfNext(Event event, byte[] bytes, long arrivedAt) {
            window.closeAtCommit();
            return fileIfNext(event, bytes, arrivedAt, null);
        }

        private boolean fileIfNext(Event event, byte[] bytes, long arrivedAt, @Nullable String nonce) {
            if (!features.level().couldHaveGiven(event)) {
                // The level has risen. A checkpoint in the older form would lose what the event brings.
                retries.until(features::levelNow);
            }
            GrowingMatch match = expecting(event, () -> GrowingMatch.before(event, arrivedAt, nonce)
                    .filter(head -> stored.removal().makeWayFor(event.getMatch())));
            if (match != null) {
                match.add(event, bytes, arrivedAt);
            }
            return match != null;
        }

        /** The event's match, if the event is its next. */
        private @Nullable GrowingMatch expecting(Event event, Supplier<Optional<HistoryHead>> ifNew) {
            GrowingMatch match = growing.computeIfAbsent(event.getMatch(), id -> stored.blocks()
                    .head(id)
                    .or(ifNew)
                    .map(head -> new GrowingMatch(head, window.latest(), stored.blocks(), stored.indexes()))
                    .filter(loaded -> loaded.expects(event))
                    .orElse(null));
            return match != null && match.expects(event) ? match : null;
        }

        /**
         * Whether the manifest accounts for an event. The topic keeps such events until it is trimmed. An entry that could
         * not be read accounts for none: a later one may have merged its files, and the match goes on from there.
         */
        private boolean isArchived(Event event) {
            return stored.blocks()
                    .head(event.getMatch())
                    .map(head -> event.getSeq() <= Heads.archivedSeq(head))
                    .orElseGet(() -> stored.removal()
                            .absence(event.getMatch())
                            .filter(MatchRemoval::isForGood)
                            .isPresent());
        }

        private void passOver(Event event) {
            window.closeAtCommit();
            if (stored.removal().absence(event.getMatch()).isEmpty()) {
                LOG.warn(
                        "Passing over an event with seq {} that is not its match's next. Verify the match.",
                        event.getSeq());
            }
        }

        @Override
        public void save() {
            boolean archiving = manifest != null && !features.level().isFirst();
            growing.forEach((id, match) -> {
                if (match.hasEnded()) {
                    results.owe(id);
                }
                match.publish(window.staysOpen());
                if (archiving) {
                    match.requeue(stored.queues());
                }
                history.grew(id);
            });
            growing.clear();
        }

        private void beforeCommit() {
            if (manifest != null) {
                manifest.beginCommit();
                save();
                manifest.steps().doSlice();
            } else if (!hasCommitted) {
                ManifestPosition.leaveQueues(store);
            }
            hasCommitted = true;
            save();
            window.beforeCommit();
            results.beforeCommit();
        }

        void close() {
            history.close(partition, store);
            if (manifest != null) {
                manifest.close();
            }
            hook.close();
            results.close();
            store.close();
        }
    }
}
