package effectledger.projections.totals;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.GroupPosition;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.schemas.PlayerMatch;
import effectledger.schemas.PlayerResult;
import effectledger.schemas.kafka.StoreCodec;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Replaces a player's totals by the sum of the matches that still name them. It joins the queue of their results, so the
 * task that owns the totals stays their only writer. It needs no totals on this instance. Thread-safe.
 */
public final class TotalsReset {
    private static final StoreCodec<PlayerMatch> CODEC = new StoreCodec<>(PlayerMatch.class);
    private static final Duration PATIENCE = Duration.ofSeconds(45);
    private static final int MOST_ATTEMPTS = 6;
    private static final long PAUSE_MILLIS = 500;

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
        List<ProducerRecord<byte[], byte[]>> records = Stream.concat(Stream.of(resetOf(player)), left.stream())
                .map(played -> new ProducerRecord<>(byPlayer, player.getBytes(UTF_8), CODEC.encode(played)))
                .toList();
        sendWhole(
                records,
                settings.totalsId() + "-reset-" + cluster.partitions(byPlayer).of(player));
        awaitRead(byPlayer);
    }

    /** Two resets whose records mingled would count a match twice. Under one transactional id, the later aborts the earlier. */
    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if a record did.
    private void sendWhole(List<ProducerRecord<byte[], byte[]>> records, String transactionalId) {
        for (int attempt = 1; ; attempt++) {
            try (KafkaProducer<byte[], byte[]> producer = cluster.producerOfTransactions(transactionalId)) {
                producer.initTransactions();
                producer.beginTransaction();
                records.forEach(producer::send);
                producer.commitTransaction();
                return;
            } catch (KafkaException e) {
                if (attempt == MOST_ATTEMPTS || e instanceof TimeoutException) {
                    throw Cluster.explained(e);
                }
                new Retries().pause(ThreadLocalRandom.current().nextLong(attempt * PAUSE_MILLIS));
            }
        }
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
