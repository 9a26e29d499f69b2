package effectledger.processor;

import effectledger.projections.history.HistoryService;
import effectledger.projections.kafka.BadSetup;
import effectledger.projections.kafka.Cluster;
import effectledger.projections.kafka.Partitions;
import effectledger.projections.kafka.Patience;
import effectledger.projections.kafka.Settings;
import effectledger.projections.kafka.TopicSetup;
import effectledger.projections.kafka.Unavailable;
import effectledger.projections.streams.Store;
import effectledger.projections.streams.StoreWriter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Restores the processor's store and the projections from the events, with the services stopped. It decides nothing
 * and writes no event. If it is cut short, the processor refuses to start until it has been run again.
 */
public final class Rebuild {
    /**
     * What was restored.
     *
     * @param requeued the commands that had been taken and not yet decided, such as those behind a gap
     */
    public record Result(long matches, long openMatches, long events, long requeued) {
        public String summary() {
            return "rebuilt %d %s (%d open) from %d events; %d waiting commands came back"
                    .formatted(matches, matches == 1 ? "match" : "matches", openMatches, events, requeued);
        }

        Result plus(Result other) {
            return new Result(
                    matches + other.matches,
                    openMatches + other.openMatches,
                    events + other.events,
                    requeued + other.requeued);
        }
    }

    private final Settings settings;
    private final Cluster cluster;
    private final KafkaProducer<byte[], byte[]> producer;
    private final AtomicReference<@Nullable Exception> lost = new AtomicReference<>();

    private Rebuild(Settings settings, Cluster cluster, KafkaProducer<byte[], byte[]> producer) {
        this.settings = settings;
        this.cluster = cluster;
        this.producer = producer;
    }

    /**
     * Rebuilds, whatever is left of the stores, their changelogs and the projections. History fills itself again when it
     * next starts.
     *
     * @throws BadSetup if an instance is running, there is no ledger, or its events do not fold
     * @throws Unavailable if Kafka or the registry cannot be reached
     */
    public static Result run(Settings settings) {
        try (Cluster cluster = new Cluster(settings);
                KafkaProducer<byte[], byte[]> producer = cluster.producer()) {
            return new Rebuild(settings, cluster, producer).all();
        }
    }

    private Result all() {
        for (String source :
                List.of(settings.topics().events(), settings.topics().rules())) {
            if (cluster.describe(source).isEmpty()) {
                throw new BadSetup("There is no topic " + source + " to rebuild from. Check topic.prefix.");
            }
        }
        cluster.awaitNoMembers(settings.processorId());
        TopicSetup setup = new TopicSetup(settings, cluster);
        Partitions partitions = setup.ensurePublic();
        Wires wires = Wires.of(settings, Patience.NONE);
        wires.register();
        rehearse(wires, partitions);
        HistoryService.forget(settings, cluster);

        String changelog = Store.changelog(settings.processorId());
        setup.delete(changelog);
        setup.ensureChangelog(changelog, partitions);
        List<StoreWriter> stores = IntStream.range(0, partitions.count())
                .<StoreWriter>mapToObj(
                        partition -> (key, value) -> send(new ProducerRecord<>(changelog, partition, key.get(), value)))
                .toList();
        stores.forEach(store -> store.put(Layout.REBUILDING, Layout.NOTHING));
        flush();

        Requeue requeue = new Requeue(settings, cluster, wires, partitions);
        Result result = new Result(0, 0, 0, 0);
        for (int partition = 0; partition < partitions.count(); partition++) {
            Outbox outbox = new Outbox(wires, partition, new Meters(new SimpleMeterRegistry()), this::send);
            Refold refold = new Refold(
                    cluster,
                    wires,
                    partition,
                    outbox,
                    new MatchWriter(stores.get(partition), outbox, settings.tombstoneAfter()));
            result = result.plus(refold.run())
                    .plus(new Result(0, 0, 0, requeue.into(stores.get(partition), partition, refold::lacks)));
        }
        flush();
        stores.forEach(store -> store.delete(Layout.REBUILDING));
        flush();
        return result;
    }

    /** Folds everything and writes nothing, so that events which do not fold are found while the stores still exist. */
    private void rehearse(Wires wires, Partitions partitions) {
        for (int partition = 0; partition < partitions.count(); partition++) {
            Outbox nowhere = new Outbox(wires, partition, new Meters(new SimpleMeterRegistry()), record -> {});
            new Refold(cluster, wires, partition, nowhere, new MatchWriter((key, value) -> {}, nowhere, Duration.ZERO))
                    .run();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of a failure.
    private void send(ProducerRecord<byte[], byte[]> record) {
        // Stopping at the first loss leaves each topic a prefix of what it should hold, which the next run completes.
        checkNothingLost();
        producer.send(record, (sent, failure) -> lost.compareAndSet(null, failure));
    }

    private void flush() {
        producer.flush();
        checkNothingLost();
    }

    private void checkNothingLost() {
        Exception failure = lost.get();
        if (failure != null) {
            throw new Unavailable(
                    "The rebuild could not write to Kafka, so run it again: " + failure.getMessage(), failure);
        }
    }
}
