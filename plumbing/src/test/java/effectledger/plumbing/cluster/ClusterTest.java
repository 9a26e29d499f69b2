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
class ClusterTest {
    @Test
    void aSegmentThatIsTrimmedButNotYetRemovedHidesNoLaterRecordFromASearchByTime() {
        Settings settings = Settings.of(TestStack.shared().freshLedger());
        TopicSetup.ensure(settings, List.of());
        String topic = settings.topics().rejects();
        try (Cluster cluster = new Cluster(settings);
                var producer = cluster.producer()) {
            // Several times, since the broker may happen to remove a segment before the search.
            for (long offset = 0; offset < 5; offset++) {
                // So much later than the last that the broker begins a new segment for it.
                long time = Duration.ofDays(100 * (offset + 1)).toMillis();
                Cluster.await(producer.send(new ProducerRecord<>(topic, 0, time, null, new byte[1])));

                assertThat(cluster.startsSince(topic, 1)).isEqualTo(Map.of(0, offset));
                assertThat(cluster.firstTimestamps(topic)).isEqualTo(Map.of(0, time));
                assertThat(cluster.endsBefore(topic, 1)).containsEntry(0, offset);
                assertThat(cluster.startsSince(topic, time + 1)).isEmpty();

                cluster.deleteBefore(topic, Map.of(0, offset + 1));
                assertThat(cluster.startsSince(topic, 1)).isEmpty();
            }
        }
    }
}
