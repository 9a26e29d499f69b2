package effectledger.plumbing.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.streams.StreamsSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private final Map<String, String> given = new HashMap<>(
            Map.of("kafka.bootstrap.servers", "127.0.0.1:1", "serde.schema.registry.url", "http://127.0.0.1:1"));

    @ParameterizedTest
    @CsvSource({
        "comit.interval, 1s, is not a setting",
        "processing.guarantee, at_least_once, is not a setting",
        "commit.interval, 100, with its unit",
        "attributes.interval, 1, with its unit",
        "threads, 0, at least 1",
        "standby.replicas, two, whole number",
        "advertised.host, http://ledger/, host:port",
        "topic.prefix, a b, not one that Kafka allows",
        "kafka.bootstrap.servers, '', is not set",
        "kafka.application.id, mine, topic.prefix",
        "kafka.group.protocol, streams, classic protocol",
        "kafka.consumer.group.protocol, STREAMS, classic protocol",
        "kafka.main.consumer.group.protocol, 'streams ', classic protocol",
        "skip.schema.ids, '7;8', commas between",
        "serde.class, no.such.Serde, could not be found"
    })
    void aBadSettingIsRefusedByName(String key, String value, String advice) {
        given.put(key, value);

        assertThatThrownBy(() -> Settings.of(given))
                .isInstanceOf(BadSetup.class)
                .hasMessageContainingAll(key, advice);
    }

    @Test
    void valuesAreReadWithTheirUnitsAndWithoutTheSpaceAroundThem() {
        given.putAll(Map.of("commit.interval", "20ms ", "abandon.after", "never", "tombstone.after", "2 d"));

        Settings settings = Settings.of(given);

        assertThat(settings.commitInterval()).isEqualTo(Duration.ofMillis(20));
        assertThat(settings.abandonAfter()).isEmpty();
        assertThat(settings.tombstoneAfter()).isEqualTo(Duration.ofDays(2));
    }

    @Test
    void onlyPassThroughTurnsExactlyOnceOff(@TempDir Path folder) {
        given.put("state.dir", folder.toString());
        assertThat(StreamsSettings.of(Settings.of(given), "app", Uuid.ONE_UUID))
                .containsEntry("processing.guarantee", "exactly_once_v2");

        given.put("kafka.processing.guarantee", "at_least_once");
        assertThat(StreamsSettings.of(Settings.of(given), "app", Uuid.ONE_UUID))
                .containsEntry("processing.guarantee", "at_least_once");
    }
}
