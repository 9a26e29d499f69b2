package effectledger.archive.archiving;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.luben.zstd.Zstd;
import effectledger.archive.Archive;
import effectledger.archive.objects.FolderStore;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.NonceHeader;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.projections.Projections;
import effectledger.projections.history.History;
import effectledger.projections.history.HistoryService;
import effectledger.schemas.Event;
import effectledger.schemas.ManifestEntry;
import effectledger.teststack.TestStack;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Bytes;

/** History and an archiver that works only when asked, on one partition of a real broker. The test writes the events. */
final class HistoryWithArchive implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(2);
    static final String NONCE = "a-nonce";

    final Path root;
    final Settings settings;
    final Cluster cluster;
    final RulesTopic rules;
    Archive archive;
    private final KafkaProducer<byte[], byte[]> producer;
    private final TopicCodec<Event> codec;
    private FollowedArchive followed;
    HistoryService service;
    Archiver archiver;
    MeterRegistry meters;

    HistoryWithArchive(Path folder) throws IOException {
        root = Files.createDirectory(folder.resolve("archive"));
        Map<String, String> config = TestStack.shared().freshLedger();
        config.putAll(Map.of(
                "state.dir", folder.resolve("state").toString(),
                "threads", "1",
                "topic.partitions", "1",
                "archive.url", root.toString(),
                "archive.after", "1h",
                "retain.kafka", "1h"));
        settings = Settings.of(config);
        TopicSetup.ensure(settings, Projections.ALL);
        cluster = new Cluster(settings);
        rules = new RulesTopic(settings);
        rules.features().turnOn();
        archive = Archive.over(new FolderStore(root), null, folder.resolve("drafts"));
        producer = cluster.producer();
        codec = new TopicCodec<>(settings, settings.topics().events(), Event.class, Retries.NONE);
        start();
        service.awaitReady(PATIENCE);
    }

    History history() {
        return service.history();
    }

    /** Writes events that arrived that long ago, and gives the offset after them. */
    long write(List<Event> events, Duration age) {
        long arrivedAt = System.currentTimeMillis() - age.toMillis();
        var sent = events.stream()
                .map(event -> producer.send(new ProducerRecord<>(
                        codec.topic(),
                        0,
                        arrivedAt,
                        event.getMatch().getBytes(UTF_8),
                        codec.write(event),
                        event.getSeq() == 1 ? NonceHeader.of(NONCE) : null)))
                .toList();
        return Cluster.await(sent.get(sent.size() - 1)).offset() + 1;
    }

    /** The same, once history has them. */
    long file(List<Event> events, Duration age) {
        long end = write(events, age);
        Event last = events.get(events.size() - 1);
        assertThat(history().awaitBeyond(last.getMatch(), last.getSeq() - 1, PATIENCE))
                .isTrue();
        return end;
    }

    void awaitRead(long offset) {
        await().atMost(PATIENCE)
                .until(() -> Cluster.total(cluster.committed(settings.historyId(), codec.topic())) >= offset);
    }

    void enter(ManifestEntry entry) {
        long part = archive.manifest().append(List.of(entry)).number();
        followed.saw(part);
        assertThat(history().archiving().awaitApplied(part, PATIENCE)).isTrue();
    }

    void trim(String topic, long before) {
        Cluster.await(cluster.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(before)))
                .all());
    }

    /** What a restore of history's store would give. */
    Map<Bytes, byte[]> changelog() {
        Map<Bytes, byte[]> entries = new HashMap<>();
        try (var records = cluster.read(Store.changelog(settings.historyId()), 0)) {
            records.forEach(record -> entries.compute(Bytes.wrap(record.key()), (key, old) -> record.value()));
        }
        return entries;
    }

    String storeAsText() {
        StringBuilder text = new StringBuilder();
        changelog().forEach((key, value) -> Stream.of(key.get(), unpacked(value))
                .forEach(bytes -> text.append(new String(bytes, ISO_8859_1)).append('\n')));
        return text.toString();
    }

    /** Blocks are compressed, which would hide a name. */
    private static byte[] unpacked(byte[] value) {
        boolean packed = value.length > Integer.BYTES && ByteBuffer.wrap(value).getInt() == 0x28b52ffd;
        return packed ? Zstd.decompress(value, (int) Zstd.getFrameContentSize(value)) : value;
    }

    /** The matches of the records in {@code results}. */
    List<String> results() {
        try (Stream<ConsumerRecord<byte[], byte[]>> records =
                cluster.read(settings.topics().results(), 0)) {
            return records.map(record -> new String(record.key(), UTF_8)).toList();
        }
    }

    /** Starts again as if archive.url named that folder. */
    void restartOn(Path other) {
        stop();
        archive = Archive.over(new FolderStore(other), null, root.resolveSibling("drafts"));
        start();
        service.awaitReady(PATIENCE);
    }

    void loseHistory() {
        stop();
        new TopicSetup(settings, cluster).delete(Store.changelog(settings.historyId()));
    }

    void start() {
        meters = new SimpleMeterRegistry();
        followed = new FollowedArchive(archive, "");
        service = HistoryService.start(settings, meters, followed);
        archiver = new Archiver(
                history(), archive, followed, rules, settings.archive().orElseThrow(), meters);
    }

    private void stop() {
        archiver.close();
        service.close();
    }

    @Override
    public void close() {
        stop();
        producer.close();
        rules.close();
        cluster.close();
    }
}
