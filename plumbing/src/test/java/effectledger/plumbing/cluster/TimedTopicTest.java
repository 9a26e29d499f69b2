package effectledger.plumbing.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.teststack.TestStack;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("broker")
class TimedTopicTest {
    @Test
    void aSegmentThatIsTrimmedButNotYetRemovedHidesNoLaterRecordFromASearchByTime() {
        Settings settings = Settings.of(TestStack.shared().freshLedger());
        TopicSetup.ensure(settings, List.of());
        String topic = settings.topics().rejects();
        try (Cluster cluster = new Cluster(settings);
                var producer = cluster.producer()) {
            TimedTopic timed = new TimedTopic(cluster, topic);
            // Several times, since the broker may happen to remove a segment before the search.
            for (long offset = 0; offset < 5; offset++) {
                // So much later than the last that the broker begins a new segment for it.
                long time = Duration.ofDays(100 * (offset + 1)).toMillis();
                Cluster.await(producer.send(new ProducerRecord<>(topic, 0, time, null, new byte[1])));

                assertThat(timed.startsSince(1)).isEqualTo(Map.of(0, offset));
                assertThat(timed.firstTimestamps()).isEqualTo(Map.of(0, time));
                assertThat(timed.endsBefore(1)).containsEntry(0, offset);
                assertThat(timed.startsSince(time + 1)).isEmpty();

                timed.deleteBefore(Map.of(0, offset + 1));
                assertThat(timed.startsSince(1)).isEmpty();
            }
        }
    }
}
