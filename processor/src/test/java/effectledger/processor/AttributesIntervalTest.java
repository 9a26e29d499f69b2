package effectledger.processor;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Event;
import effectledger.schemas.Presence;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code attributes.interval} holds back, and that none of it is lost. */
@Tag("broker")
class AttributesIntervalTest {
    @TempDir
    Path folder;

    @Test
    void changesWaitButDeparturesDoNotAndTheNextTaskPublishesWhatWasHeldBack() {
        Script script = new Script("slow").spawn("orc").spawn("elf").spawn("imp");
        script.apply("Hit", "orc")
                .apply("Hit", "imp")
                .despawn("imp")
                .apply("Hit", "orc")
                .end();
        try (Rig rig = new Rig(folder, "topic.partitions", "1", "attributes.interval", "1h")) {
            rig.send(script.seqs(1, 4));
            rig.start().awaitCommand("slow", 4);
            rig.send(script.seqs(5, 8));
            rig.awaitCommand("slow", 8);
            Rig.await().until(() -> published(rig, "imp").stream()
                    .anyMatch(imp -> imp.getPresence() == Presence.despawned));
            assertThat(published(rig, "orc")).noneMatch(orc -> orc.getSeq() > lastSeqOf(rig, "imp", 4));

            rig.stop();
            rig.start();
            Rig.await().until(() -> latest(rig, "orc").getSeq() == lastSeqOf(rig, "orc", 8));
            assertThat(latest(rig, "imp").getPresence()).isEqualTo(Presence.despawned);

            rig.send(script.seq(9));
            rig.assertRunsAsLocally(script);
            Rig.await().until(() -> latest(rig, "elf").getPresence() == Presence.matchEnded);
            Rig.await().untilAsserted(() -> assertThat(rig.storedEntries()).doesNotContainKeys('b', 't'));
        }
    }

    @Test
    void aQuietMatchIsPublishedOnceTheIntervalHasPassed() {
        Script script = new Script("quiet").spawn("orc").apply("Hit", "orc");
        try (Rig rig = new Rig(folder, "topic.partitions", "1", "attributes.interval", "1s")) {
            rig.send(script.seqs(1, 2));
            rig.start().awaitCommand("quiet", 2);
            rig.send(script.seq(3));
            rig.awaitCommand("quiet", 3);

            Rig.await().until(() -> published(rig, "orc").stream()
                    .anyMatch(orc -> orc.getSeq() == lastSeqOf(rig, "orc", 3)));
        }
    }

    private static List<ActorAttributes> published(Rig rig, String actor) {
        return rig.values(rig.topics.attributes(), ActorAttributes.class).stream()
                .filter(record -> record.getActor().equals(actor))
                .toList();
    }

    private static ActorAttributes latest(Rig rig, String actor) {
        List<ActorAttributes> all = published(rig, actor);
        return all.get(all.size() - 1);
    }

    /** An actor's last event, up to a command. */
    private static long lastSeqOf(Rig rig, String actor, long commandSeq) {
        return rig.values(rig.topics.events(), Event.class).stream()
                .filter(event -> actor.equals(event.getActor()) && event.getCommandSeq() <= commandSeq)
                .mapToLong(Event::getSeq)
                .max()
                .orElse(-1);
    }
}
