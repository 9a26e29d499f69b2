package effectledger.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("broker")
class HousekeepingTest {
    @TempDir
    Path folder;

    @Test
    void finishedMatchesLeaveOnlyTheirSealsOnceTheirTombstonesAreOut() {
        Script lasting = new Script("lasting")
                .spawn("back")
                .despawn("back")
                .spawn("gone")
                .despawn("gone")
                .spawn("back");
        try (Rig rig = new Rig(folder, "tombstone.after", "2s").start()) {
            rig.send(lasting.seqs(1, 3));
            rig.awaitCommand("lasting", 3);
            rig.send(lasting.from(4));
            IntStream.range(0, 100).forEach(i -> rig.send(Script.fight("m" + i).all()));
            rig.awaitAllTaken();
            assertThat(rig.meters.get("ledger.matches.open").gauge().value()).isEqualTo(101);
            IntStream.range(0, 100)
                    .forEach(i -> rig.send(Script.fight("m" + i).end().all()));

            // The open match keeps a note of the player who left, whom a later finding may name.
            Rig.await().untilAsserted(() -> assertThat(rig.storedEntries())
                    .isEqualTo(Map.of('s', 100L, 'o', 1L, 'a', 1L, 'n', 2L)));
            assertThat(rig.table(rig.topics.attributes())).containsOnlyKeys(Bytes.wrap("lasting/back".getBytes(UTF_8)));

            rig.send(lasting.end().from(7));
            rig.awaitEnd("lasting");
            assertThat(rig.storedEntries()).doesNotContainKey('n');
            assertThat(rig.meters.get("ledger.matches.open").gauge().value()).isZero();
            assertThat(rig.meters.get("ledger.matches.cached").gauge().value()).isZero();
        }
    }

    @Test
    void aSilentMatchIsEndedByACommandInTheLogWhichFirstGivesUpItsGaps() {
        Script script = new Script("silent").spawn("orc").apply("Hit", "orc").apply("Hit", "orc");
        try (Rig rig = new Rig(folder, "abandon.after", "2s")) {
            rig.send(List.of(script.seq(1), script.seq(2), script.seq(4)));

            rig.start().awaitEnd("silent");

            List<Command> logged = rig.values(rig.topics.commands(), Command.class);
            assertThat(logged.get(3).getIfLastSeq()).isEqualTo(4);
            assertThat(rig.events("silent")).extracting(Event::getKind).contains("gap");
            rig.assertRunsAsLocally(logged.subList(0, 4), Script.rules());
        }
    }

    @Test
    void aBacklogOnAnyPartitionIsNotSilence() {
        Script waiting = new Script("waiting").spawn("orc").end();
        AtomicBoolean stuck = new AtomicBoolean();
        CountDownLatch letGo = new CountDownLatch(1);
        try (Rig rig = new Rig(folder, "abandon.after", "4s", "threads", "2", "plugin.timeout", "2m")) {
            int elsewhere = rig.wrongPartitionOf("waiting");
            String hog = Stream.iterate("hog", id -> id + "+")
                    .filter(id -> rig.partitions.of(id) == elsewhere)
                    .findFirst()
                    .orElseThrow();
            rig.rules.publish(Meddling.rules());
            rig.with(Meddling.by(() -> {
                stuck.set(true);
                Rig.await().until(() -> letGo.getCount() == 0);
            }));
            rig.start().send(waiting.seq(1));
            rig.send(new Script(hog, "meddled")
                    .spawn("orc")
                    .apply("Meddle", "orc")
                    .end()
                    .all());
            Rig.await().untilTrue(stuck);
            rig.sendTo(elsewhere, waiting.from(2));

            Rig.await()
                    .during(Duration.ofSeconds(7))
                    .until(() -> rig.meters.counter("ledger.matches.abandoned").count() == 0);
            letGo.countDown();

            rig.assertRunsAsLocally(waiting);
        }
    }
}
