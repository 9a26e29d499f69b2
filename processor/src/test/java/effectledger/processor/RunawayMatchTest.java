package effectledger.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Authority;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Reject;
import effectledger.schemas.Rules;
import effectledger.testkit.Calculated;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one match may do to itself, and must not do to another on its partition. */
@Tag("broker")
class RunawayMatchTest {
    private static final Rules RUNAWAY = RulesReader.readText(
                    "runaway", """
            name: runaway
            aggregation: unreal
            attributes: {Health: {base: 1000}}
            effects:
              Flip: {duration: 0.001, onExpire: [Flop]}
              Flop: {duration: 0.001, onExpire: [Flip]}
              Mark: {duration: infinite, tags: [Marked]}
              Ponder:
                duration: infinite
                period: 0.001
                modifiers: [{attribute: Health, op: AddBase, magnitude: {formula: "%s"}}]
            """.formatted("countEffects(target, 'Marked') + ".repeat(2_000) + "0")
                            .getBytes(UTF_8))
            .rules();

    private final Script bystander = Script.fight("bystander").end();

    @TempDir
    Path folder;

    @Test
    void tooManyBytesAreRefusedAsLocallyAndTooMuchWorkIsRejected() {
        Script fat = new Script("fat", "runaway")
                .spawn("a")
                .apply("Flip", "a")
                .after(60)
                .end();
        fat.seq(3).setMeta(Map.of("note", "x".repeat(60_000)));
        Script slow = new Script("slow", "runaway").spawn("a");
        IntStream.range(0, 999).forEach(i -> slow.apply("Mark", "a"));
        slow.apply("Ponder", "a").after(49).spawn("b").spawn("c").spawn("d").end();
        try (Rig rig = new Rig(folder, "topic.partitions", "1", "kafka.transaction.timeout.ms", "12000")) {
            rig.rules.publish(RUNAWAY);
            rig.send(fat.all());
            rig.send(slow.all());
            rig.send(bystander.all());

            rig.start().assertRunsAsLocally(bystander);

            List<Event> expected = rig.locally(fat.all(), RUNAWAY);
            Event last = expected.get(expected.size() - 1);
            assertThat(last.getReason()).isEqualTo("limit");
            assertThat(last.getSeq()).isLessThan(1_000);
            assertThat(rig.awaitCommand("fat", 4).getHash()).isEqualTo(last.getHash());
            assertThat(rig.awaitRejects("slow", 4))
                    .extracting(Reject::getReason, Reject::getSeq, reject -> reject.getDetail()
                            .replaceAll("\\D", ""))
                    .as("each with the milliseconds that it was given")
                    .containsExactly(
                            tuple("too-slow", 1003L, "3000"),
                            tuple("too-slow", 1004L, "300"),
                            tuple("too-slow", 1005L, "30"),
                            tuple("too-slow", 1006L, "30"));
        }
    }

    @Test
    void aPlugInThatNeverReturnsCostsOnlyTheCommandsOfItsMatchThatCallIt() {
        Script stuck = new Script("stuck", "meddled")
                .spawn("orc")
                .apply("Meddle", "orc")
                .apply("Hit", "orc")
                .apply("Meddle", "orc")
                .end();
        Script sound = new Script("sound", "meddled")
                .spawn("orc")
                .apply("Meddle", "orc")
                .end();
        Script recorded = new Script("recorded", "meddled")
                .spawn("orc")
                .apply("Meddle", "orc")
                .end();
        recorded.seq(1).setAuthority(Authority.game);
        recorded.seq(3).setDamage(7f);
        Semaphore never = new Semaphore(0);
        AtomicInteger calls = new AtomicInteger();
        try (Rig rig = new Rig(folder, "topic.partitions", "1", "plugin.timeout", "1s")) {
            rig.rules.publish(Meddling.rules());
            rig.with(Meddling.by(() -> {
                if (calls.incrementAndGet() <= 2) {
                    never.acquireUninterruptibly();
                }
            }));
            rig.send(stuck.all());
            rig.send(recorded.all());
            rig.send(sound.all());

            rig.start().assertRunsAsLocally(sound.all(), Meddling.rules());

            assertThat(rig.awaitRejects("stuck", 2))
                    .extracting(Reject::getReason, Reject::getSeq)
                    .containsExactly(tuple("plugin-stuck", 3L), tuple("plugin-stuck", 5L));
            rig.assertRunsAsLocally(List.of(stuck.seq(1), stuck.seq(2), stuck.seq(4), stuck.seq(6)), Meddling.rules());
            rig.awaitEnd("recorded");
            assertThat(rig.events("recorded"))
                    .as("where the rules only check, it costs only the check")
                    .filteredOn(event -> event.getCommandSeq() >= 3)
                    .extracting(Event::getType, Event::getKind, Event::getDetail)
                    .containsExactly(
                            tuple(EventType.Finding, "check-failed", "plugin-stuck"),
                            tuple(EventType.EffectApplied, null, null),
                            tuple(EventType.MatchEnded, null, null));
        } finally {
            never.release(2);
        }
    }

    @Test
    void aPlugInThatChangesUnderAnOpenMatchIsFoundOnce() {
        Script script = new Script("upgraded", "meddled")
                .spawn("orc")
                .apply("Meddle", "orc")
                .end();
        try (Rig rig = new Rig(folder, "topic.partitions", "1")) {
            rig.rules.publish(Meddling.rules());
            rig.with(Meddling.by(() -> {})).start().send(script.seqs(1, 2));
            rig.awaitCommand("upgraded", 2);
            rig.with(new Calculated("Meddling", "2", List.of(), inputs -> 2f).installed());

            for (int seq = 3; seq <= 4; seq++) {
                rig.stop();
                rig.start().send(script.seq(seq));
                rig.awaitCommand("upgraded", seq);
            }

            assertThat(rig.events("upgraded"))
                    .extracting(Event::getKind)
                    .filteredOn(Objects::nonNull)
                    .containsExactly("plugin-changed");
        }
    }
}
