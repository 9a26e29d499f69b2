package effectledger.cli.faults;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.archive.Archive;
import effectledger.archive.manifest.ManifestFold;
import effectledger.cli.Run;
import effectledger.engine.Chain;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.kafka.Topics;
import effectledger.testkit.Caller;
import effectledger.testkit.Played;
import effectledger.teststack.SeaweedFs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The archive of a ledger under faults, in a real S3 server that can be killed, and what must hold of it. */
final class Archived implements AutoCloseable {
    final SeaweedFs store;
    final Map<String, String> settings = new HashMap<>();
    private final Archive archive;

    Archived(Path folder) throws IOException {
        store = SeaweedFs.start(folder);
        settings.putAll(store.settings("faults"));
        settings.put("archive.after", "1s");
        settings.put("retain.kafka", "20s");
        archive = Archive.reading(ArchiveSettings.of(settings).orElseThrow());
    }

    static List<String> trimmed(Topics topics) {
        return List.of(topics.events(), topics.findings(), topics.signals(), topics.results(), topics.rejects());
    }

    /** Waits until events have been trimmed that are in Kafka now, which takes their having been archived. */
    void awaitTrimming(Studio studio) {
        long before = trimmedOffsets(studio);
        Studio.patiently("archiving and trimming to go on").until(() -> trimmedOffsets(studio) > before);
    }

    /** Once Kafka has nothing left of any match, the archive alone must give every hash that a run with no server does. */
    void check(Studio studio, Map<String, Played> expected) {
        for (String topic : trimmed(studio.settings.topics())) {
            Studio.patiently(topic + " to be trimmed").until(() -> !studio.cluster.holdsRecords(topic));
        }
        Map<String, String> lastHashes = ManifestFold.of(archive.manifest())
                .matches()
                .map(ManifestEntry::getMatch)
                .filter(ArchivedMatch::getEnded)
                .collect(toMap(ArchivedMatch::getMatch, match -> Chain.hex(match.getLastHash())));
        assertThat(lastHashes).containsOnlyKeys(expected.keySet());
        Caller server = studio.callers.get(0);
        expected.forEach((match, run) -> {
            assertThat(lastHashes.get(match)).isEqualTo(run.lastHash());
            assertThat(server.get("/v1/matches/" + match + "/events").each("hash"))
                    .as("the archived events of " + match)
                    .isEqualTo(run.events().stream()
                            .map(event -> Chain.hex(event.getHash()))
                            .toList());
        });
        String verdict = Run.with(Map.of("LEDGER_URL", server.server().toString()), "verify", "--all")
                .text();
        assertThat(verdict).contains("%d listed, %<d intact".formatted(expected.size()));
        System.out.printf(
                "%d matches archived in %d parts of the manifest, and %d offsets of events trimmed%n%s",
                lastHashes.size(), archive.manifest().head().number(), trimmedOffsets(studio), verdict);
    }

    private static long trimmedOffsets(Studio studio) {
        return studio.cluster.starts(studio.settings.topics().events()).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    @Override
    public void close() {
        archive.close();
        store.close();
    }
}
