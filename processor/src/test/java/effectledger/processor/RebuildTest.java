package effectledger.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.processor.rebuild.Rebuild;
import effectledger.processor.store.StoreKeys;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.Reject;
import effectledger.schemas.SignalNotice;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("broker")
class RebuildTest {
    private final Script ended = Script.fight("ended").despawn("elf").end();
    private final Script open = Script.fight("open").end();
    private final Script blame = new Script("blame")
            .spawn("orc")
            .spawn("elf")
            .apply("Hit", "elf")
            .by("orc")
            .despawn("orc")
            .observe("elf", "Health", 1)
            .observe("elf", "Health", 2)
            .end();

    @TempDir
    Path folder;

    @Test
    void withStoresAndProjectionsGoneAllIsAsBeforeAndAnOpenMatchGoesOn() {
        try (Rig rig = playedHalfway()) {
            List<Object> before = published(rig);
            Map<Character, Long> stored = rig.storedEntries();
            TopicSetup setup = new TopicSetup(rig.settings, rig.cluster);
            Stream.of(
                            rig.changelog(),
                            rig.topics.attributes(),
                            rig.topics.matches(),
                            rig.topics.signals(),
                            rig.topics.findings())
                    .forEach(setup::delete);
            assertThatThrownBy(rig::start).isInstanceOf(BadSetup.class).hasMessageContaining("ledger rebuild");

            Rebuild.Counts result = Rebuild.run(rig.settings).counts();

            assertThat(result)
                    .isEqualTo(new Rebuild.Counts(
                            3, 2, rig.records(rig.topics.events()).size(), 2));
            rig.start().awaitStatus("open", status -> status.getAwaitedSeq() != null);
            assertThat(published(rig)).isEqualTo(before);
            assertThat(rig.storedEntries()).isEqualTo(stored);
            assertGoesOn(rig);
        }
    }

    @Test
    void rebuildingTwiceWithTheGroupGoneTooPublishesNothingTwice() {
        try (Rig rig = playedHalfway()) {
            List<Object> before = published(rig);
            rig.cluster.awaitNoMembers(rig.settings.processorId());
            Cluster.await(rig.cluster
                    .admin()
                    .deleteConsumerGroups(List.of(rig.settings.processorId()))
                    .all());

            Rebuild.run(rig.settings);
            Rebuild.run(rig.settings);

            rig.start().awaitAllTaken();
            rig.awaitStatus("open", status -> status.getAwaitedSeq() != null);
            assertThat(published(rig)).isEqualTo(before);
            assertGoesOn(rig);
        }
    }

    @Test
    void strayRecordsArePassedOverAndEventsThatDoNotFoldAreRefusedBeforeAnythingIsDeleted() {
        try (Rig rig = playedHalfway()) {
            TopicCodec<Event> codec = new TopicCodec<>(rig.settings, rig.topics.events(), Event.class, Retries.NONE);
            byte[] key = "open".getBytes(UTF_8);
            Event first = rig.events("open").get(0);
            rig.send(new ProducerRecord<>(codec.topic(), key, "not an event".getBytes(UTF_8)));
            rig.send(new ProducerRecord<>(codec.topic(), key, codec.write(first)));
            assertThat(Rebuild.run(rig.settings).counts().openMatches()).isEqualTo(2);
            Map<Bytes, Bytes> stored = rig.table(rig.changelog());
            first.setSeq(1_000);
            rig.send(new ProducerRecord<>(codec.topic(), key, codec.write(first)));

            assertThatThrownBy(() -> Rebuild.run(rig.settings))
                    .isInstanceOf(BadSetup.class)
                    .hasMessageContaining("damaged at offset");

            assertThat(rig.table(rig.changelog())).isEqualTo(stored);
        }
    }

    @Test
    void aRebuildThatWasCutShortKeepsTheProcessorFromStarting() {
        try (Rig rig = new Rig(folder)) {
            new TopicSetup(rig.settings, rig.cluster).ensureChangelog(rig.changelog(), rig.partitions);
            rig.send(new ProducerRecord<>(
                    rig.changelog(), 0, StoreKeys.REBUILDING.bytes().get(), new byte[] {0}));

            assertThatThrownBy(rig::start).isInstanceOf(BadSetup.class).hasMessageContaining("did not finish");
        }
    }

    /** One match ended, two open of which one has two commands behind a gap, and three rejects; then stopped. */
    private Rig playedHalfway() {
        Rig rig = new Rig(folder).start();
        rig.send(new ProducerRecord<>(rig.topics.commands(), new byte[0], "garbage".getBytes(UTF_8)));
        rig.send(ended.all());
        rig.sendTo(rig.wrongPartitionOf("open"), open.seqs(1, 8));
        rig.sendTo(rig.wrongPartitionOf("open"), open.seqs(10, 11));
        rig.sendTo(
                rig.wrongPartitionOf("open"),
                new Script("open").spawn("impostor").from(2));
        rig.send(new Script("unknown").spawn("orc").from(2));
        rig.awaitRejects(reject -> true, 3);
        rig.awaitEnd("ended");
        rig.send(blame.seqs(1, 6));
        rig.awaitStatus("blame", status -> status.getCommandSeq() == 6);
        rig.stop();
        return rig;
    }

    private void assertGoesOn(Rig rig) {
        rig.send(ended.all());
        rig.send(open.seq(9));
        rig.send(open.from(12));
        rig.assertRunsAsLocally(open);
        rig.send(blame.from(7));
        rig.awaitEnd("blame");
        assertThat(rig.values(rig.topics.findings(), FindingNotice.class))
                .filteredOn(found -> found.getMatch().equals("blame"))
                .map(found -> found.getPlayer() + " " + found.getSuspectPlayer() + " " + found.getFavours())
                .as("a suspect who has left is named before the rebuild and after it")
                .containsExactly("player-elf player-orc true", "player-elf player-orc true");
        rig.awaitAllTaken();
        rig.assertRunsAsLocally(ended);
        assertThat(rig.records(rig.topics.rejects())).hasSize(3);
    }

    private static List<Object> published(Rig rig) {
        return List.of(
                rig.values(rig.topics.events(), Event.class),
                rig.values(rig.topics.signals(), SignalNotice.class),
                rig.values(rig.topics.findings(), FindingNotice.class),
                rig.values(rig.topics.rejects(), Reject.class),
                rig.table(rig.topics.attributes()),
                statuses(rig));
    }

    /** Without their counts of repeats, which commands that are taken again add to. */
    private static Map<String, MatchStatus> statuses(Rig rig) {
        Map<String, MatchStatus> latest = new TreeMap<>();
        rig.values(rig.topics.matches(), MatchStatus.class).forEach(status -> latest.put(status.getMatch(), status));
        latest.values().forEach(status -> status.setRepeats(0));
        return latest;
    }
}
