package effectledger.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import effectledger.engine.results.ResultTally;
import effectledger.engine.results.Totals;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerTotals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Holds {@code results} and {@code players} against what is worked out offline, from {@code events} alone. */
public record Scorebook(Settings settings, Function<String, Stream<ConsumerRecord<byte[], byte[]>>> records) {
    /** Waits until each ended match has one result and is counted once. Returns the totals, by player. */
    public static Map<String, PlayerTotals> check(Settings settings) {
        try (Cluster cluster = new Cluster(settings)) {
            return new Scorebook(settings, topic -> cluster.ends(topic).keySet().stream()
                            .flatMap(partition -> cluster.read(topic, partition)))
                    .check();
        }
    }

    /** The same, with each topic's records from elsewhere. */
    public Map<String, PlayerTotals> check() {
        List<MatchResult> offline = workedOut();
        Map<String, PlayerTotals> totals = new TreeMap<>();
        Totals.of(offline.stream()).forEach((player, aggregate) -> totals.put(player, aggregate.getTotals()));
        assertThat(totals).as("the players of ended matches").isNotEmpty();

        await().atMost(Duration.ofMinutes(3)).pollInSameThread().untilAsserted(() -> {
            List<MatchResult> results = new ArrayList<>();
            read(settings.topics().results(), MatchResult.class, (result, at) -> results.add(result));
            assertThat(results).containsExactlyInAnyOrderElementsOf(offline);

            Map<String, PlayerTotals> latest = new TreeMap<>();
            read(settings.topics().players(), PlayerTotals.class, (sums, at) -> latest.put(sums.getPlayer(), sums));
            assertThat(latest).containsOnlyKeys(totals.keySet());
            latest.forEach((player, sums) -> assertThat(sums)
                    .usingRecursiveComparison()
                    // The order in which matches are summed shows in the last digits.
                    .withEqualsForType((one, other) -> Math.abs(one - other) <= 1e-9 * Math.abs(one), Double.class)
                    .isEqualTo(totals.get(player)));
        });
        return totals;
    }

    private List<MatchResult> workedOut() {
        Map<String, ResultTally> open = new HashMap<>();
        List<MatchResult> ended = new ArrayList<>();
        try (RulesTopic rules = new RulesTopic(settings)) {
            read(settings.topics().events(), Event.class, (event, arrivedAt) -> {
                open.computeIfAbsent(
                                event.getMatch(),
                                match -> new ResultTally(
                                        match,
                                        event.getTerms(),
                                        rules.pinned(event.getTerms().getRulesHash())
                                                .orElseThrow(),
                                        requireNonNullElse(event.getCommand().getStartedAt(), arrivedAt)))
                        .follow(event);
                if (event.getType() == EventType.MatchEnded) {
                    ended.add(open.remove(event.getMatch()).result());
                }
            });
        }
        return ended;
    }

    private <T extends SpecificRecord> void read(String topic, Class<T> type, BiConsumer<T, Long> withTimestamp) {
        TopicCodec<T> codec = new TopicCodec<>(settings, topic, type, Retries.NONE);
        records.apply(topic)
                .forEachOrdered(record ->
                        withTimestamp.accept(codec.readIfSound(record.value()).orElseThrow(), record.timestamp()));
    }
}
