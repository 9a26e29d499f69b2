package effectledger.projections.totals;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.results.Totals;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerAggregate;
import effectledger.schemas.PlayerMatch;
import effectledger.schemas.PlayerTotals;
import effectledger.schemas.kafka.StoreCodec;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** What a rebuild does for the stopped totals of a ledger that has an archive. */
public final class TotalsRebuild {
    private static final StoreCodec<PlayerMatch> PLAYED = new StoreCodec<>(PlayerMatch.class);
    private static final StoreCodec<PlayerAggregate> AGGREGATE = new StoreCodec<>(PlayerAggregate.class);

    private final Settings settings;
    private final Cluster cluster;
    private final Partitions partitions;
    private final FeatureLevel level;

    public TotalsRebuild(Settings settings, Cluster cluster, Partitions partitions, FeatureLevel level) {
        this.settings = settings;
        this.cluster = cluster;
        this.partitions = partitions;
        this.level = level;
    }

    /** Whether totals has its offsets and its topics, and so could go on as it is. */
    public boolean isWhole() {
        return TotalsService.hasOffsets(settings, cluster) && !TotalsService.hasLostAPart(settings, cluster);
    }

    /** The records that have a result counted, without its passing through the results topic. */
    public Stream<ProducerRecord<byte[], byte[]>> toCount(MatchResult result) {
        return Totals.byPlayer(result).stream().map(played -> {
            byte[] player = played.getResult().getPlayer().getBytes(UTF_8);
            return new ProducerRecord<>(
                    TopicSetup.byPlayer(settings), partitions.of(player), player, level.stored(PLAYED.encode(played)));
        });
    }

    /** Has totals go on from the end of {@code results}, once all before it has been given {@link #toCount}. */
    public void skipResults() {
        String results = settings.topics().results();
        Map<TopicPartition, OffsetAndMetadata> ends = cluster.ends(results).entrySet().stream()
                .collect(Collectors.toMap(
                        end -> new TopicPartition(results, end.getKey()),
                        end -> new OffsetAndMetadata(end.getValue())));
        Cluster.await(cluster.admin()
                .alterConsumerGroupOffsets(settings.totalsId(), ends)
                .all());
    }

    /** Writes {@code players} again from the store's changelog, which has the same keys. */
    public void publishPlayers(Consumer<ProducerRecord<byte[], byte[]>> out) {
        var players = new TopicCodec<>(settings, settings.topics().players(), PlayerTotals.class, Retries.NONE);
        for (int partition = 0; partition < partitions.count(); partition++) {
            try (var changes = cluster.read(Store.changelog(settings.totalsId()), partition)) {
                changes.forEach(change -> out.accept(new ProducerRecord<>(
                        players.topic(),
                        change.partition(),
                        change.key(),
                        change.value() == null
                                ? null
                                : players.write(AGGREGATE.decode(change.value()).getTotals()))));
            }
        }
    }
}
