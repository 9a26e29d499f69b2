package effectledger.benchmarks;

import java.util.Map;
import java.util.TreeMap;

/** The bytes that the broker took in for one ledger's topics and changelogs, as compressed, by names without the prefix. */
record Traffic(Map<String, Long> byTopic) {
    /** What was written after the earlier count. */
    Traffic since(Traffic earlier) {
        Map<String, Long> more = new TreeMap<>(byTopic);
        earlier.byTopic.forEach((topic, bytes) -> more.merge(topic, -bytes, Long::sum));
        more.values().removeIf(bytes -> bytes == 0);
        return new Traffic(more);
    }

    long events() {
        return byTopic.getOrDefault("events", 0L);
    }

    long total() {
        return byTopic.values().stream().mapToLong(bytes -> bytes).sum();
    }
}
