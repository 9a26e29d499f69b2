package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.schemas.MatchResult;
import java.util.stream.Stream;

/**
 * The topic {@code results}, as history writes it.
 *
 * @param id tells it from an earlier topic of its name, which took its records with it
 */
record ResultsTopic(TopicCodec<MatchResult> codec, String id, Cluster cluster) {
    /** The matches that a partition has a result of. Lazy: close it. */
    Stream<String> matchesIn(int partition) {
        return cluster.read(codec.topic(), partition)
                .filter(record -> record.key() != null)
                .map(record -> new String(record.key(), UTF_8));
    }
}
