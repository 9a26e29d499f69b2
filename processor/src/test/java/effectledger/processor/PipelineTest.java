package effectledger.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Commands;
import effectledger.engine.MatchState;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.processor.intake.OriginHeader;
import effectledger.processor.intake.RejectRecords;
import effectledger.projections.attributes.ActorRecords;
import effectledger.schemas.ActiveEffect;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.Origin;
import effectledger.schemas.Presence;
import effectledger.schemas.Reject;
import effectledger.schemas.Rules;
import effectledger.schemas.SignalNotice;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What well-behaved and unruly games get from one running processor. */
@Tag("broker")
class PipelineTest {
    private static Rig rig;

    @BeforeAll
    static void start(@TempDir Path folder) {
        rig = new Rig(folder).start();
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void aFightGivesTheEventsOfALocalRunAndProjectionsThatEqualTheirFold() {
        Script script = Script.fight("a/b%c").spawn("imp").despawn("imp");
        rig.send(script.all());
        MatchStatus status = rig.awaitCommand("a/b%c", script.all().size());

        MatchState fold = new MatchState();
        rig.events("a/b%c").forEach(fold::fold);
        Map<String, ActorAttributes> published = rig.reader.attributes("a/b%c");
        assertThat(status.getHash()).isEqualTo(fold.hash());
        assertThat(published).containsOnlyKeys("elf", "imp", "orc");
        assertThat(published.get("imp").getPresence()).isEqualTo(Presence.despawned);
        assertThat(published.get("orc"))
                .isEqualTo(ActorRecords.of("a/b%c", Map.of(), fold.actor("orc"), Presence.present));
        assertThat(published.get("elf").getAttributes()).contains(new AttributeValue("Speed", 600f, 300f));
        assertThat(published.get("elf").getEffects())
                .containsExactly(new ActiveEffect(1L, "Slow", null, 1, 4_000_000L, false));
        assertThat(rig.values(rig.topics.signals(), SignalNotice.class))
                .filteredOn(signal -> signal.getMatch().equals("a/b%c"))
                .extracting(SignalNotice::getSignal, SignalNotice::getPlayer)
                .containsExactly(tuple("Event.Death", "player-orc"));
        assertThat(rig.values(rig.topics.findings(), FindingNotice.class))
                .filteredOn(finding -> finding.getMatch().equals("a/b%c"))
                .extracting(FindingNotice::getKind, FindingNotice::getPlayer, FindingNotice::getClaimed)
                .containsExactly(tuple("mismatch", "player-elf", 500.0));

        rig.send(script.end().seq(script.all().size()));
        rig.assertRunsAsLocally(script);
        assertThat(rig.reader.attributes("a/b%c").get("orc").getPresence()).isEqualTo(Presence.matchEnded);
        assertThat(rig.meters.counter("ledger.findings", "kind", "mismatch").count())
                .isPositive();
    }

    @Test
    void commandsShuffledAndSentTwiceGiveTheSameLedger() {
        Script script = Script.fight("shuffled").end();
        List<Command> unruly = new ArrayList<>(script.from(2));
        unruly.addAll(script.all());
        Collections.shuffle(unruly, new Random(4));

        rig.send(script.seq(1));
        unruly.forEach(rig::send);

        rig.assertRunsAsLocally(script);
    }

    @Test
    void aGapShowsInTheStatusUntilItIsGivenUpAndThenTheLateCommandIsRejected() {
        Script script = new Script("gap")
                .spawn("orc")
                .apply("Hit", "orc")
                .apply("Hit", "orc")
                .after(6)
                .apply("Hit", "orc");
        rig.send(List.of(script.seq(1), script.seq(2), script.seq(4)));
        assertThat(rig.awaitStatus("gap", status -> status.getAwaitedSeq() != null)
                        .getAwaitedSeq())
                .isEqualTo(3);

        rig.send(List.of(script.seq(5), script.seq(3)));

        assertThat(rig.awaitRejects("gap", 1))
                .extracting(Reject::getReason, Reject::getSeq)
                .containsExactly(tuple("too-late", 3L));
        assertThat(rig.awaitCommand("gap", 5).getAwaitedSeq()).isNull();
        assertThat(rig.events("gap")).extracting(Event::getKind).containsOnlyOnce("gap");
    }

    @Test
    void anotherCommandUnderAUsedSeqIsAConflict() {
        rig.send(new Script("conflict").spawn("orc").all());
        rig.send(new Script("conflict").spawn("elf").all());

        assertThat(rig.awaitRejects("conflict", 1))
                .extracting(Reject::getReason)
                .containsExactly("conflict");
        assertThat(rig.awaitStatus("conflict", status -> status.getRepeats() == 1)
                        .getCommandSeq())
                .isEqualTo(2);
    }

    @Test
    void aSealedMatchSentAgainChangesNothingAndTakesNoMore() {
        Script script = Script.fight("sealed").end();
        rig.send(script.all());
        rig.awaitEnd("sealed");
        List<Event> before = rig.events("sealed");

        rig.send(script.spawn("late").all());

        assertThat(rig.awaitRejects("sealed", 1)).extracting(Reject::getReason).containsExactly("sealed");
        assertThat(rig.events("sealed")).isEqualTo(before);
    }

    @Test
    void aCommandThatWaitedBeyondTheEndIsRejectedWithItsOwnBytes() {
        Script script = new Script("stranded").end().spawn("late");
        rig.send(List.of(script.seq(1), script.seq(3)));
        rig.awaitStatus("stranded", status -> status.getAwaitedSeq() != null);

        rig.send(script.seq(2));

        assertThat(rig.awaitRejects("stranded", 1))
                .extracting(Reject::getReason, Reject::getValue)
                .containsExactly(tuple("sealed", ByteBuffer.wrap(rig.bytes(script.seq(3)))));
    }

    @Test
    void whatCannotJoinAMatchIsRejectedWithItsBytesAndOriginAndTheMatchBesideItGoesOn() {
        Script script = Script.fight("beside").end();
        byte[] good = rig.bytes(script.seq(2));
        byte[] claimsTwoGigabytes = Arrays.copyOf(good, 10);
        System.arraycopy(new byte[] {-2, -1, -1, -1, 0x0f}, 0, claimsTwoGigabytes, 5, 5);
        Command noActor = Commands.of("beside", CommandType.spawn);
        noActor.setSeq(2L);
        rig.send(script.seqs(1, 3));

        Map<Long, Bad> sent = new HashMap<>();
        for (Bad bad : List.of(
                new Bad("undecodable", "beside", Bytes.wrap("garbage".getBytes(UTF_8))),
                new Bad("undecodable", "beside", Bytes.wrap(claimsTwoGigabytes)),
                new Bad("undecodable", "beside", Bytes.wrap(new byte[] {0, 0x7f, 0, 0, 0, 1})),
                new Bad("empty", "beside", Bytes.wrap(new byte[0])),
                new Bad("empty", null, null),
                new Bad("malformed", "beside", Bytes.wrap(rig.bytes(noActor))),
                new Bad("wrong-key", "other", Bytes.wrap(good)),
                new Bad("wrong-key", null, Bytes.wrap(good)),
                new Bad(
                        "unknown-match",
                        "nowhere",
                        Bytes.wrap(rig.bytes(new Script("nowhere").spawn("orc").seq(2)))),
                new Bad("unknown-rules", "lawless", Bytes.wrap(rig.bytes(new Script("lawless", "none").seq(1)))))) {
            sent.put(rig.send(bad.on(rig.partitions.of("beside"))).offset(), bad);
        }
        rig.send(script.from(4));

        rig.assertRunsAsLocally(script);
        Predicate<Reject> ours = reject -> reject.getOrigin().getPartition() == rig.partitions.of("beside")
                && sent.containsKey(reject.getOrigin().getOffset());
        assertThat(rig.awaitRejects(ours, sent.size())).hasSize(sent.size()).allSatisfy(reject -> {
            Bad bad = sent.get(reject.getOrigin().getOffset());
            assertThat(reject.getReason()).isEqualTo(bad.reason());
            assertThat(reject.getDetail()).isNotBlank();
            assertThat(Bytes.wrap(Utils.toNullableArray(reject.getValue()))).isEqualTo(bad.value());
        });
    }

    private record Bad(String reason, String key, Bytes value) {
        ProducerRecord<byte[], byte[]> on(int partition) {
            return new ProducerRecord<>(
                    rig.topics.commands(),
                    partition,
                    key == null ? null : key.getBytes(UTF_8),
                    value == null ? null : value.get());
        }
    }

    @Test
    void aRecordTooLargeToRejectWholeIsCutRatherThanStopThePartition() {
        byte[] huge = new byte[1_040_000];
        new Random(1).nextBytes(huge);

        rig.send(new ProducerRecord<>(rig.topics.commands(), "huge".getBytes(UTF_8), huge));

        assertThat(rig.awaitRejects(Reject::getCut, 1).get(0).getValue())
                .isEqualTo(ByteBuffer.wrap(huge, 0, RejectRecords.VALUE_BYTES));
    }

    @Test
    void aProducerThatStampsRecordsWithZeroOrSecondsCannotAgeThem() {
        long before = System.currentTimeMillis() - 60_000;
        Script script = Script.fight("epoch").end();
        byte[] key = "epoch".getBytes(UTF_8);
        for (Command command : script.all()) {
            long stamp = command.getSeq() % 2 == 0 ? 0 : before / 1000;
            rig.send(new ProducerRecord<>(rig.topics.commands(), null, stamp, key, rig.bytes(command)));
        }

        assertThat(rig.awaitEnd("epoch").getStartedAt()).isGreaterThan(before);
        for (String topic : List.of(rig.topics.commands(), rig.topics.events(), rig.topics.signals())) {
            assertThat(rig.records(topic))
                    .filteredOn(record -> Arrays.equals(key, record.key()))
                    .isNotEmpty()
                    .allMatch(record -> record.timestamp() > before);
        }
    }

    @Test
    void commandsOnTheWrongPartitionAreForwardedOnceAndKeepTheirOrigin() {
        Script script = Script.fight("crc32").end();
        List<Command> ending = script.all();
        rig.sendTo(rig.wrongPartitionOf("crc32"), script.spawn("late").all());

        rig.assertRunsAsLocally(ending, Script.rules());
        assertThat(rig.awaitRejects("crc32", 1).get(0).getOrigin().getPartition())
                .isEqualTo(rig.wrongPartitionOf("crc32"));
        assertThat(rig.records(rig.topics.commands()))
                .filteredOn(record -> Arrays.equals("crc32".getBytes(UTF_8), record.key()))
                .hasSize(2 * script.all().size());
    }

    @Test
    void aCommandThatWasForwardedAlreadyIsNotForwardedAgain() {
        rig.send(new ProducerRecord<>(
                rig.topics.commands(),
                rig.wrongPartitionOf("lost"),
                "lost".getBytes(UTF_8),
                rig.bytes(new Script("lost").seq(1)),
                OriginHeader.of(new Origin(9, 9L, 9L))));

        assertThat(rig.awaitRejects("lost", 1)).extracting(Reject::getReason).containsExactly("misrouted");
    }

    @Test
    void aCommandSentBeforeItsStartIsRejectedOnEitherPartition() {
        for (String match : List.of("hasty", "hasty-forwarded")) {
            Script script = new Script(match).spawn("orc");
            rig.sendTo(
                    match.equals("hasty") ? null : rig.wrongPartitionOf(match), List.of(script.seq(2), script.seq(1)));

            assertThat(rig.awaitRejects(match, 1)).extracting(Reject::getReason).containsExactly("unknown-match");
            assertThat(rig.awaitCommand(match, 1).getCommandSeq()).isEqualTo(1);
        }
    }

    @Test
    void aStartFindsRulesPublishedAMomentAgoElsewhereAndItsMatchKeepsThem() {
        List<Rules> versions = new ArrayList<>();
        try (RulesTopic elsewhere = new RulesTopic(rig.settings)) {
            for (int patch = 0; patch < 3; patch++) {
                Rules rules = Script.rules();
                rules.setName("patched");
                rules.getAttributes().get(1).setBase(100f * patch);
                elsewhere.publish(rules);
                versions.add(rules);
                rig.send(new Script("patch-" + patch, "patched").all());
                rig.awaitCommand("patch-" + patch, 1);
            }
        }

        for (int patch = 0; patch < 3; patch++) {
            Script script = new Script("patch-" + patch, "patched").spawn("orc").end();
            rig.send(script.from(2));
            rig.assertRunsAsLocally(script.all(), versions.get(patch));
        }
    }

    @Test
    void aRunOfTimersUpToTheLimitFitsInOneTransaction() {
        Script script = new Script("timers")
                .spawn("orc")
                .apply("Drip", "orc")
                .after(600)
                .apply("Hit", "orc");
        rig.send(script.all());

        MatchStatus status = rig.awaitCommand("timers", 4);

        List<Event> expected = rig.locally(script.all(), Script.rules());
        assertThat(status.getSeq()).isGreaterThan(50_000);
        assertThat(status.getHash()).isEqualTo(expected.get(expected.size() - 1).getHash());
    }

    @Test
    void aCommandThatWouldGiveMillionsOfEventsIsCutShortAsItIsLocally() {
        Script script = new Script("avalanche").spawn("leader");
        IntStream.range(0, 1_000).forEach(i -> script.apply("Boost", "leader"));
        IntStream.range(0, 2_000)
                .forEach(i -> script.spawn("f" + i).apply("Follow", "f" + i).by("leader"));
        script.remove("Boost", "leader").apply("Hit", "leader").end();

        rig.send(script.all());

        List<Event> expected = rig.locally(script.all(), Script.rules());
        assertThat(expected).extracting(Event::getReason).containsOnlyOnce("limit");
        assertThat(rig.awaitEnd("avalanche").getHash())
                .isEqualTo(expected.get(expected.size() - 1).getHash());
    }

    @Test
    void aStartWhosePlugInIsNotInstalledIsRejected() {
        rig.rules.publish(Meddling.rules());

        rig.send(new Script("unplugged", "meddled").all());

        assertThat(rig.awaitRejects("unplugged", 1))
                .extracting(Reject::getReason)
                .containsExactly("missing-plugin");
    }
}
