package effectledger.projections.totals;

import effectledger.engine.results.Totals;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.streams.StreamsSettings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerAggregate;
import effectledger.schemas.PlayerMatch;
import effectledger.schemas.PlayerTotals;
import effectledger.schemas.kafka.StoreCodec;
import effectledger.schemas.kafka.Topics;
import java.util.List;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.Stores;

/** From {@code results} to {@code players}. */
final class TotalsTopology {
    private TotalsTopology() {}

    static Topology of(Settings settings, Supplier<FeatureLevel> level, Retries retries) {
        Topics topics = settings.topics();
        var results = new TopicCodec<>(settings, topics.results(), MatchResult.class, retries);
        var players = new TopicCodec<>(settings, topics.players(), PlayerTotals.class, retries);
        var store = Materialized.<String, PlayerAggregate>as(Stores.persistentKeyValueStore(TopicSetup.STORE))
                .withKeySerde(Serdes.String())
                .withValueSerde(stored(PlayerAggregate.class, level));

        StreamsBuilder builder = new StreamsBuilder();
        builder.<byte[], byte[]>stream(topics.results(), Consumed.with(StreamsSettings.ANY_TIMESTAMP))
                .flatMapValues(bytes ->
                        results.readIfSound(bytes).map(Totals::byPlayer).orElse(List.of()))
                .groupBy(
                        (match, played) -> played.getResult().getPlayer(),
                        Grouped.with(TopicSetup.BY_PLAYER, Serdes.String(), stored(PlayerMatch.class, level)))
                .aggregate(
                        () -> null,
                        (player, played, before) -> played.getReset() ? null : Totals.add(before, played),
                        store)
                .toStream()
                .mapValues(aggregate -> aggregate == null ? null : players.write(aggregate.getTotals()))
                .to(topics.players(), Produced.with(Serdes.String(), Serdes.ByteArray()));
        return builder.build();
    }

    /** In the form that every instance at the ledger's level can read. */
    private static <T extends SpecificRecord> Serde<T> stored(Class<T> type, Supplier<FeatureLevel> level) {
        StoreCodec<T> codec = new StoreCodec<>(type);
        return Serdes.serdeFrom(
                (topic, record) -> record == null ? null : level.get().stored(codec.encode(record)),
                codec.serde().deserializer());
    }
}
