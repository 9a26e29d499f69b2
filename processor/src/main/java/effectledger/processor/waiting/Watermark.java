package effectledger.processor.waiting;

import effectledger.plumbing.background.Background;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.GroupPosition;
import effectledger.plumbing.failures.Retries;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A time before which every command has been taken by its match's task, whichever partition it was sent to. Silence
 * before it is real; after it, it may be a backlog. One thread follows the group's offsets, and any thread may read.
 *
 * <p>It takes two rounds. Once the group has passed the ends that the partitions had at some time, all that needed
 * forwarding has been forwarded. Once it has passed the ends that they had after that, those have been taken too.
 */
public final class Watermark {
    /**
     * Both in milliseconds since 1970.
     *
     * @param watchingSince since when Kafka has answered without a break
     */
    public record Reading(long deliveredBefore, long watchingSince) {}

    private record Round(long startedAt, Map<Integer, Long> ends) {}

    private static final Logger LOG = LoggerFactory.getLogger(Watermark.class);
    private static final long TICK_MILLIS = 300;
    private static final Reading NONE = new Reading(0, Long.MAX_VALUE);

    private final Cluster cluster;
    private final String group;
    private final String topic;
    private final GroupPosition position;
    private volatile Reading reading = NONE;
    private @Nullable Round passed;
    private @Nullable Round running;

    public Watermark(Cluster cluster, String group, String topic) {
        this.cluster = cluster;
        this.group = group;
        this.topic = topic;
        position = new GroupPosition(cluster, group, topic);
    }

    public Reading reading() {
        return reading;
    }

    /** Keeps it up to date until the retries are stopped. */
    public void follow(Retries retries) {
        Background.start(group + "-watermark", () -> {
            while (retries.pause(TICK_MILLIS)) {
                try {
                    tick();
                } catch (RuntimeException e) {
                    LOG.info("Cannot tell silence from a backlog for now: {}", e.getMessage());
                    reading = new Reading(reading.deliveredBefore(), NONE.watchingSince());
                }
            }
        });
    }

    void tick() {
        if (running != null) {
            if (!position.hasPassed(running.ends())) {
                return;
            }
            if (passed != null) {
                reading =
                        new Reading(passed.startedAt(), Math.min(reading.watchingSince(), System.currentTimeMillis()));
            }
            passed = running;
            running = null;
        }
        running = new Round(System.currentTimeMillis(), cluster.ends(topic));
    }
}
