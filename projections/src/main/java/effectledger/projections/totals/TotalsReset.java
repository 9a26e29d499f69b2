package effectledger.projections.totals;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.GroupPosition;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.schemas.PlayerMatch;
import effectledger.schemas.PlayerResult;
import effectledger.schemas.kafka.StoreCodec;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/**
 * Replaces a player's totals by the sum of the matches that still name them. It joins the queue of their results, so the
 * task that owns the totals stays their only writer. It needs no totals on this instance. Thread-safe.
 */
public final class TotalsReset {
    private static final StoreCodec<PlayerMatch> CODEC = new StoreCodec<>(PlayerMatch.class);
    private static final Duration PATIENCE = Duration.ofSeconds(45);

    private final Settings settings;
    private final Cluster cluster;

    public TotalsReset(Settings settings, Cluster cluster) {
        this.settings = settings;
        this.cluster = cluster;
    }

    /**
     * Returns once it is committed. With no match left, the player gets a tombstone. Doing it twice does no harm.
     *
     * @throws Unavailable if the totals do not catch up soon
     */
    public synchronized void reset(String player, List<PlayerMatch> left) {
        String byPlayer = TopicSetup.byPlayer(settings);
        // A result that is still on its way would bring them back.
        awaitRead(settings.topics().results());
        try (KafkaProducer<byte[], byte[]> producer = cluster.producer()) {
            List<Future<RecordMetadata>> sent = Stream.concat(Stream.of(resetOf(player)), left.stream())
                    .map(played ->
                            producer.send(new ProducerRecord<>(byPlayer, player.getBytes(UTF_8), CODEC.encode(played))))
                    .toList();
            sent.forEach(Cluster::await);
        }
        awaitRead(byPlayer);
    }

    private static PlayerMatch resetOf(String player) {
        PlayerResult nothing =
                PlayerResult.newBuilder().setPlayer(player).setActor("").build();
        return new PlayerMatch("", 0L, 0L, nothing, true);
    }

    private void awaitRead(String topic) {
        if (!new GroupPosition(cluster, settings.totalsId(), topic).awaitEnd(PATIENCE)) {
            throw new Unavailable("The players' totals are still catching up. Try again.");
        }
    }
}
