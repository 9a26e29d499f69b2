package effectledger.processor.rebuild;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.projections.api.ResultSize;
import effectledger.projections.totals.TotalsRebuild;
import effectledger.schemas.MatchResult;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Gives totals each result of one partition, once. With an archive it cannot start again from {@code results}, which lacks
 * what was trimmed and may still name a player who was erased. So an archived match's result is worked out anew.
 */
final class RecountedResults {
    private final Cluster cluster;
    private final TopicCodec<MatchResult> codec;
    private final int partition;
    private final long keptSince;
    private final TotalsRebuild totals;
    private final Consumer<ProducerRecord<byte[], byte[]>> out;
    private final Set<String> onlyInTopic = new HashSet<>();

    /** The topic gets the results that it lacks, of matches that ended after {@code keptSince}. */
    RecountedResults(
            Cluster cluster,
            TopicCodec<MatchResult> codec,
            int partition,
            long keptSince,
            TotalsRebuild totals,
            Consumer<ProducerRecord<byte[], byte[]>> out) {
        this.cluster = cluster;
        this.codec = codec;
        this.partition = partition;
        this.keptSince = keptSince;
        this.totals = totals;
        this.out = out;
        try (var records = inTopic()) {
            records.map(RecountedResults::matchOf).forEach(onlyInTopic::add);
        }
    }

    /** Takes the result of an archived match. */
    void add(MatchResult result, long endedAt) {
        ResultSize.cutToFit(result);
        totals.toCount(result).forEach(out);
        if (!onlyInTopic.remove(result.getMatch()) && endedAt > keptSince) {
            out.accept(new ProducerRecord<>(
                    codec.topic(), partition, endedAt, result.getMatch().getBytes(UTF_8), codec.write(result)));
        }
    }

    void leaveOut(String match) {
        onlyInTopic.remove(match);
    }

    /** Adds those of the matches that are not archived yet. History sends any that the topic lacks. */
    void addTheRest() {
        try (var records = inTopic()) {
            records.filter(record -> onlyInTopic.contains(matchOf(record)))
                    .flatMap(record -> codec.readIfSound(record.value()).stream())
                    .flatMap(totals::toCount)
                    .forEach(out);
        }
    }

    private Stream<ConsumerRecord<byte[], byte[]>> inTopic() {
        return cluster.read(codec.topic(), partition).filter(record -> record.key() != null);
    }

    private static String matchOf(ConsumerRecord<byte[], byte[]> record) {
        return new String(record.key(), UTF_8);
    }
}
