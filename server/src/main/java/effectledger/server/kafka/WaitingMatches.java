package effectledger.server.kafka;

import effectledger.plumbing.background.Background;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.settings.Settings;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.MatchSummary;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the matches topic, and remembers only the matches in which commands wait. Thread-safe. */
public final class WaitingMatches implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WaitingMatches.class);
    private static final long IDLE_MILLIS = 250;
    private static final long RETRY_MILLIS = 5_000;

    private final Map<String, MatchStatus> waiting = new ConcurrentHashMap<>();
    private final Retries retries = new Retries();
    private final TopicCodec<MatchStatus> statuses;
    private final Consumer<byte[], byte[]> consumer;
    private final Map<Integer, Long> endsAtStart;
    private volatile boolean caughtUp;

    private WaitingMatches(Settings settings, Cluster cluster) {
        String topic = settings.topics().matches();
        List<TopicPartition> partitions = IntStream.range(
                        0, cluster.partitions(topic).count())
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
        statuses = new TopicCodec<>(settings, topic, MatchStatus.class, retries);
        endsAtStart = cluster.stableEnds(topic);
        consumer = cluster.consumer();
        consumer.assign(partitions);
    }

    public static WaitingMatches follow(Settings settings, Cluster cluster) {
        WaitingMatches gaps = new WaitingMatches(settings, cluster);
        Background.start("ledger-gaps", gaps::follow);
        return gaps;
    }

    /** Their ids; empty until it has read what the topic held when it began. */
    public Optional<Set<String>> ids() {
        return caughtUp ? Optional.of(Set.copyOf(waiting.keySet())) : Optional.empty();
    }

    /** The match's status, if commands wait in it. History may be ahead of this, and then it has the last word. */
    @Nullable
    MatchStatus of(MatchSummary match) {
        MatchStatus status = waiting.get(match.getMatch());
        return status != null && !match.getEnded() && waitsBeyond(status, match.getCommandSeq()) ? status : null;
    }

    private static boolean waitsBeyond(MatchStatus status, long commandSeq) {
        // The first release gives no highestSeq.
        Long seq = status.getHighestSeq() != null ? status.getHighestSeq() : status.getAwaitedSeq();
        return seq != null && seq > commandSeq && !status.getEnded();
    }

    @Override
    public void close() {
        retries.stop();
        consumer.wakeup();
    }

    private void follow() {
        try (consumer) {
            long pauseMillis = 0;
            while (retries.pause(pauseMillis)) {
                pauseMillis = readSome();
            }
        }
    }

    /** Returns how long to rest. The consumer's fetches do not wait at the broker, so an idle one would spin. */
    private long readSome() {
        try {
            var records = consumer.poll(Duration.ofMillis(20));
            records.forEach(this::note);
            caughtUp = caughtUp
                    || consumer.assignment().stream()
                            .allMatch(at -> consumer.position(at) >= endsAtStart.getOrDefault(at.partition(), 0L));
            return records.isEmpty() ? IDLE_MILLIS : 0;
        } catch (WakeupException stopped) {
            return 0;
        } catch (RuntimeException e) {
            LOG.warn("Cannot follow {}, so gaps may be out of date: {}", statuses.topic(), e.getMessage());
            return RETRY_MILLIS;
        }
    }

    private void note(ConsumerRecord<byte[], byte[]> record) {
        if (record.value() != null) {
            statuses.readIfSound(record.value())
                    .ifPresent(status -> waiting.compute(
                            status.getMatch(),
                            (match, before) -> waitsBeyond(status, status.getCommandSeq()) ? status : null));
        }
    }
}
