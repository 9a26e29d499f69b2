package effectledger.client;

import static effectledger.client.CommandProducer.command;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.kafka.Topics;
import effectledger.teststack.TestStack;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("broker")
@Timeout(180)
class CommandProducerTest {
    private static final Duration NEVER = Duration.ofDays(1);

    private final TestStack stack = TestStack.shared();
    private final Topics topics = stack.freshTopics();
    private final AtomicLong clock = new AtomicLong();
    private final List<Command> failed = new CopyOnWriteArrayList<>();

    @BeforeEach
    void createTopic() {
        stack.createTopics(3, topics.commands());
    }

    @Test
    void commandsAreNumberedStampedAndKeyedByMatch() {
        try (CommandProducer producer = connect(NEVER)) {
            MatchProducer match = producer.start("m1", "arena", clock::get);
            Command.Builder spawn = command(CommandType.spawn).setActor("orc");
            clock.set(1_000);
            match.send(spawn).join();
            clock.set(2_000);
            match.send(spawn).join();
            match.send(command(CommandType.advance).setTMicros(5_000L)).join();
            match.end().join();
            assertThatThrownBy(() -> match.send(spawn)).hasMessageContaining("m1 has ended");
        }
        assertThat(onTopic())
                .extracting(Command::getSeq, Command::getType, Command::getTMicros)
                .containsExactly(
                        tuple(1L, CommandType.start, 0L),
                        tuple(2L, CommandType.spawn, 1_000L),
                        tuple(3L, CommandType.spawn, 2_000L),
                        tuple(4L, CommandType.advance, 5_000L),
                        tuple(5L, CommandType.end, 5_000L));
    }

    @Test
    void eachStartHasItsOwnNonceWhichAResumedMatchMayCarryOn() {
        String nonce;
        try (CommandProducer producer = connect(NEVER)) {
            Command.Builder start = command(CommandType.start).setRules("arena");
            MatchProducer first = producer.start("m1", start, clock::get);
            nonce = first.nonce().orElseThrow();
            first.send(command(CommandType.advance)).join();
            producer.resume("m1", 2, nonce, clock::get)
                    .send(command(CommandType.advance))
                    .join();
            producer.resume("m1", 3, clock::get)
                    .send(command(CommandType.advance))
                    .join();
            assertThat(producer.start("m1", start, clock::get).nonce())
                    .isPresent()
                    .isNotEqualTo(first.nonce());
            producer.start("m1", start.setNonce("mine"), clock::get).end().join();
        }
        assertThat(onTopic())
                .extracting(Command::getNonce)
                .startsWith(nonce, nonce, nonce, null)
                .endsWith("mine", "mine");
    }

    @Test
    void eachSpawnOfAPersonGetsASaltOfItsOwnWhichAResendKeeps() {
        try (CommandProducer producer = connect(NEVER)) {
            MatchProducer match = producer.start("m1", "arena", clock::get);
            Command.Builder spawn = command(CommandType.spawn).setActor("elf").setPlayer("p1");
            Command first = match.send(spawn).join();
            match.send(spawn).join();
            producer.resend(first);
            match.send(spawn.setSalt("mine")).join();
            match.send(command(CommandType.spawn).setActor("crate")).join();
        }
        List<String> salts = onTopic().stream().map(Command::getSalt).toList();
        assertThat(salts.get(1)).hasSize(32).isNotEqualTo(salts.get(2));
        assertThat(salts).startsWith((String) null).endsWith(salts.get(1), "mine", null);
    }

    @Test
    void threadsAndHeartbeatsShareOneUnbrokenOrder() {
        long lastSeq;
        try (CommandProducer producer = connect(Duration.ofMillis(1))) {
            MatchProducer match = producer.start("m1", "arena", clock::incrementAndGet);
            CompletableFuture.allOf(IntStream.range(0, 2_000)
                            .parallel()
                            .mapToObj(i -> match.send(command(CommandType.spawn).setActor("a" + i)))
                            .toArray(CompletableFuture[]::new))
                    .join();
            lastSeq = match.end().join().getSeq();
        }
        List<Command> sent = onTopic();
        assertThat(sent.stream().map(Command::getSeq).toList())
                .isEqualTo(LongStream.rangeClosed(1, lastSeq).boxed().toList());
        assertThat(sent.stream().map(Command::getTMicros).toList()).isSorted();
    }

    @Test
    void aQuietMatchGetsAHeartbeatAndAPausedOneDoesNot() {
        try (CommandProducer producer = connect(Duration.ofMillis(5))) {
            MatchProducer paused = producer.start("paused", "arena", () -> 0);
            MatchProducer quiet = producer.start("quiet", "arena", clock::get);
            for (long second = 1; second <= 3; second++) {
                long expectedSeq = second + 1;
                clock.set(second * 1_000_000);
                await().atMost(Duration.ofMinutes(1)).until(() -> quiet.lastSeq() == expectedSeq);
            }
            assertThat(paused.lastSeq()).isEqualTo(1);
        }
        assertThat(onTopic())
                .filteredOn(command -> command.getType() == CommandType.advance)
                .extracting(Command::getTMicros)
                .containsExactly(1_000_000L, 2_000_000L, 3_000_000L);
    }

    @Test
    void whatKafkaRefusesIsReportedAndItsPlaceCanBeFilled() {
        try (CommandProducer producer = connect(NEVER)) {
            MatchProducer match = producer.resume("m1", 40, clock::get);
            CompletableFuture<Command> huge =
                    match.send(command(CommandType.advance).setMeta(Map.of("note", "x".repeat(2 << 20))));
            assertThatThrownBy(huge::join).hasCauseInstanceOf(RecordTooLargeException.class);
            assertThat(failed).extracting(Command::getSeq).containsExactly(41L);

            producer.resend(Command.newBuilder(failed.get(0)).setMeta(Map.of()).build());
        }
        assertThat(onTopic()).extracting(Command::getSeq).containsExactly(41L);
    }

    @Test
    void aCommandThatCannotBeEncodedLeavesNoGap() {
        try (CommandProducer producer = connect(NEVER)) {
            MatchProducer match = producer.start("m1", "arena", clock::get);
            assertThatThrownBy(() -> match.send(command(CommandType.tag).setAdd(Arrays.asList("A", null))))
                    .isInstanceOf(SerializationException.class);
            assertThat(match.end().join().getSeq()).isEqualTo(2);
        }
        assertThat(onTopic()).extracting(Command::getType).containsExactly(CommandType.start, CommandType.end);
    }

    @Test
    void aWrongPrefixFailsAtConnectAndNamesTheTopic() {
        Map<String, Object> impatient = new HashMap<>(stack.settings());
        impatient.put("max.block.ms", 300);
        assertThatThrownBy(() -> new CommandProducer(impatient, new Topics("nowhere."), (command, cause) -> {}))
                .hasMessageContaining("nowhere.commands");
    }

    private CommandProducer connect(Duration heartbeat) {
        return new CommandProducer(stack.settings(), topics, heartbeat, (command, cause) -> failed.add(command));
    }

    private List<Command> onTopic() {
        List<Command> commands = new CopyOnWriteArrayList<>();
        try (TopicFollower<Command> follower = new TopicFollower<>(
                stack.settings(), topics.commands(), stack.serde(Command.class).deserializer(), (key, command) -> {
                    assertThat(key).isEqualTo(command.getMatch());
                    commands.add(command);
                })) {
            follower.start();
            follower.caughtUp().join();
        }
        return commands;
    }
}
