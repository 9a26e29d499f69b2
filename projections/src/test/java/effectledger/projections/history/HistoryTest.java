package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.engine.Commands;
import effectledger.engine.MatchState;
import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.streams.PartitionOwners;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.projections.Projections;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FindingParties;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import effectledger.teststack.TestStack;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Bytes;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** History over events that the test decides itself and writes in transactions, as the processor would. */
@Tag("broker")
class HistoryTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static Map<String, String> config;
    private static Settings settings;
    private static HistoryService service;
    private static KafkaProducer<byte[], byte[]> producer;
    private static TopicCodec<Event> codec;

    @BeforeAll
    static void start(@TempDir Path folder) {
        config = TestStack.shared().freshLedger();
        config.put("state.dir", folder.toString());
        config.put("threads", "1");
        config.put("memory.matches.mb", "1");
        config.put("advertised.host", "127.0.0.1:1");
        settings = Settings.of(config);
        TopicSetup.ensure(settings, Projections.ALL);
        try (RulesTopic rules = new RulesTopic(settings)) {
            rules.features().turnOn();
        }
        startHistory();
        Map<String, Object> transactional = settings.clientConfig();
        transactional.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, settings.processorId());
        producer = new KafkaProducer<>(transactional, new ByteArraySerializer(), new ByteArraySerializer());
        producer.initTransactions();
        codec = new TopicCodec<>(settings, settings.topics().events(), Event.class, Retries.NONE);
    }

    @AfterAll
    static void stop() {
        producer.close();
        service.close();
    }

    @Test
    void anyMomentIsOneCheckpointAndAShortTailAwayEvenWhereEventsShareATime() {
        List<Event> events = brawl("long", 4, 6_000);
        commit(events);
        History history = service.history();

        assertThat(history.events("long", 1, Long.MAX_VALUE).toList()).isEqualTo(events);
        MatchState plain = new MatchState();
        for (Event event : events) {
            plain.fold(event);
            if (event.getSeq() % 499 == 0) {
                Optional<Checkpoint> checkpoint = history.checkpointBeforeSeq("long", event.getSeq());
                MatchState sought = checkpoint.map(MatchState::restore).orElseGet(MatchState::new);
                assertThat(event.getSeq() - sought.seq()).isBetween(0L, 2_000L);
                history.events("long", sought.seq() + 1, event.getSeq()).forEach(sought::fold);
                assertThat(sought.checkpoint()).isEqualTo(plain.checkpoint());

                long lastOfThatTime = events.stream()
                        .filter(other -> other.getTMicros() <= event.getTMicros())
                        .count();
                assertThat(history.checkpointBeforeTime("long", event.getTMicros(), Long.MAX_VALUE))
                        .isEqualTo(history.checkpointBeforeSeq("long", lastOfThatTime));
                assertThat(history.checkpointBeforeTime("long", Long.MAX_VALUE - 1, event.getSeq()))
                        .isEqualTo(checkpoint);
            }
        }
    }

    @Test
    void aFindingsPartiesAreKnownAcrossCheckpoints() {
        List<Command> commands = new ArrayList<>();
        BiConsumer<CommandType, Consumer<Command>> add = (type, fill) -> {
            Command command = Commands.of("blame", type);
            command.setSeq(commands.size() + 1L);
            fill.accept(command);
            commands.add(command);
        };
        add.accept(CommandType.start, start -> start.setRules("arena"));
        for (String actor : List.of("a", "v")) {
            add.accept(CommandType.spawn, spawn -> {
                spawn.setActor(actor);
                spawn.setPlayer("player-" + actor);
                spawn.setArchetype("Ranger");
            });
        }
        add.accept(CommandType.apply, hit -> {
            hit.setEffect("Fireball");
            hit.setSource("a");
            hit.setTarget("v");
        });
        add.accept(CommandType.despawn, despawn -> despawn.setActor("a"));
        for (int i = 0; i < 3_000; i++) {
            add.accept(CommandType.advance, advance -> {});
        }
        add.accept(CommandType.observe, observe -> {
            observe.setActor("v");
            observe.setAttribute("Health");
            observe.setValue(1f);
        });
        List<Event> events = Played.of(
                        RulesReader.read(Checkout.ARENA.resolve("rules.yaml")).rules(), commands)
                .events();
        commit(events);

        assertThat(service.history().checkpointBeforeSeq("blame", events.size() - 2))
                .isPresent();
        assertThat(service.history().findings("blame").map(MatchFinding::parties))
                .containsExactly(new FindingParties("player-v", "a", "player-a"));
    }

    @Test
    void theCheckpointsOfAHugeMatchComeInChunksAndGrowFartherApart() {
        List<Event> events = brawl("zone", 20_000, 0);
        commit(events);

        List<Checkpoint> checkpoints = new ArrayList<>();
        for (long seq = events.size();
                service.history().checkpointBeforeSeq("zone", seq).isPresent(); ) {
            checkpoints.add(service.history().checkpointBeforeSeq("zone", seq).orElseThrow());
            seq = checkpoints.get(checkpoints.size() - 1).getHeader().getSeq() - 1;
        }

        assertThat(HistoryKeys.CHECKPOINT.encode(checkpoints.get(0)).length).isGreaterThan(1 << 20);
        assertThat(checkpoints.stream()
                        .mapToInt(checkpoint -> checkpoint.getActors().size())
                        .sum())
                .isLessThan(5 * 20_000);
    }

    @Test
    void nothingUncommittedAndNoHalfCommandIsShownAndReadersEndDespiteMarkers() {
        List<Event> events = example("honest", "doubtful", commands -> {});
        int midCommand = (int) events.stream()
                .filter(event -> !event.getLastOfCommand())
                .findFirst()
                .orElseThrow()
                .getSeq();
        int atRest = midCommand - 1;
        producer.beginTransaction();
        write(example("cheating", "doubtful", commands -> {}));
        producer.abortTransaction();
        producer.beginTransaction();
        write(events.subList(0, midCommand));
        producer.commitTransaction();
        producer.beginTransaction();
        write(events.subList(midCommand, events.size()));

        assertThat(service.history().awaitBeyond("doubtful", atRest - 1, PATIENCE))
                .isTrue();
        assertThat(service.history().awaitBeyond("doubtful", atRest, Duration.ofSeconds(1)))
                .isFalse();
        producer.abortTransaction();

        assertThat(service.history().events("doubtful", 1, Long.MAX_VALUE).toList())
                .isEqualTo(events.subList(0, atRest));
        try (LedgerReader reader = new LedgerReader(settings);
                Stream<Event> ledger = reader.events("doubtful")) {
            assertThat(ledger.toList()).isEqualTo(events.subList(0, midCommand));
        }
    }

    @Test
    void matchesAndFindingsAreFoundByPlayerTimeAndRules() {
        for (int day = 1; day <= 4; day++) {
            long startedAt = Duration.ofDays(day).toMillis();
            String mage = day <= 2 ? "suspect" : "someone";
            commit(example(day % 2 == 0 ? "cheating" : "duel", "day-" + day, commands -> {
                commands.get(0).setStartedAt(startedAt);
                commands.stream()
                        .filter(command -> "mage".equals(command.getActor()) && command.getPlayer() != null)
                        .forEach(spawn -> spawn.setPlayer(mage));
            }));
        }
        History history = service.history();
        Instant second = Instant.EPOCH.plus(Duration.ofDays(2));
        Instant fifth = Instant.EPOCH.plus(Duration.ofDays(5));

        assertThat(ids(new MatchFilter(null, null, fifth, null))).containsExactly("day-4", "day-3", "day-2", "day-1");
        assertThat(ids(new MatchFilter("suspect", null, null, null))).containsExactly("day-2", "day-1");
        assertThat(ids(new MatchFilter("suspect", second, null, "1.0"))).containsExactly("day-2");
        assertThat(ids(new MatchFilter(
                        null,
                        null,
                        second,
                        Rulebook.hashOf(RulesReader.read(Checkout.ARENA.resolve("rules.yaml"))
                                .rules()))))
                .containsExactly("day-1");
        assertThat(ids(new MatchFilter("suspect", null, null, "2.0"))).isEmpty();
        assertThat(ids(new MatchFilter(null, fifth, second, null))).isEmpty();
        assertThat(history.findings(history.matches(MatchFilter.ALL), new MatchFilter("suspect", null, null, null))
                        .toList())
                .isNotEmpty()
                .allMatch(found -> found.match().getMatch().equals("day-2")
                        && found.finding().getActor().equals("mage"));
        assertThat(history.players("day-2")).contains(new Participant("suspect", "mage", "Hexed", null));
        assertThat(history.summary("day-1").orElseThrow())
                .returns(1L, MatchSummary::getDeaths)
                .returns(true, MatchSummary::getEnded);
        assertThat(history.summary("day-2").orElseThrow().getFindings())
                .isPositive()
                .isEqualTo(history.findings("day-2").count());
    }

    @Test
    void aReaderBesideTheWriterAlwaysSeesAWholePrefix() {
        List<Event> events = brawl("followed", 2, 3_000);
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> {
            for (int from = 0; from < events.size(); from += 100) {
                producer.beginTransaction();
                write(events.subList(from, Math.min(events.size(), from + 100)));
                producer.commitTransaction();
            }
        });

        List<Event> seen = new ArrayList<>();
        while (seen.size() < events.size()) {
            assertThat(service.history().awaitBeyond("followed", seen.size(), PATIENCE))
                    .isTrue();
            seen.addAll(service.history()
                    .events("followed", seen.size() + 1, Long.MAX_VALUE)
                    .toList());
        }

        writing.join();
        assertThat(seen).isEqualTo(events);
    }

    @Test
    void aTailOutlastsItsTask() {
        List<Event> events = example("cheating", "resumed", commands -> {});
        int restart = (int) events.stream()
                .dropWhile(event -> event.getType() != EventType.Finding)
                .filter(Event::getLastOfCommand)
                .findFirst()
                .orElseThrow()
                .getSeq();
        commit(events.subList(0, 1));
        commit(events.subList(1, 2));
        // Out of turn, so passed over. Were it read again, it would be taken for the event that comes next.
        Event stray = Event.newBuilder(events.get(restart)).setDetail("stray").build();
        commit(List.of(stray, events.get(2)));
        commit(events.subList(3, restart));
        Optional<HistoryHead> head = service.history().head("resumed");
        List<MatchFinding> findings = service.history().findings("resumed").toList();
        service.close();

        startHistory();

        assertThat(service.history().head("resumed")).isEqualTo(head);
        assertThat(service.history().findings("resumed")).isNotEmpty().isEqualTo(findings);
        assertThat(service.history().events("resumed", 1, Long.MAX_VALUE)).isEqualTo(events.subList(0, restart));
        commit(events.subList(restart, events.size()));
        assertThat(service.history().events("resumed", 1, Long.MAX_VALUE)).isEqualTo(events);
    }

    @Test
    void theOldestTailsAreStoredWhenTheyOutgrowTheirMemoryAndTheRestAreReadAgain() {
        List<List<Event>> matches = IntStream.range(0, 60)
                .mapToObj(number -> brawl("crowd-" + number, 2, 45))
                .toList();
        // No match fills a block, and some fall silent early. So only the limit moves the window on.
        for (int round = 0; round < 6; round++) {
            int from = 7 * round;
            commitEach(matches.stream()
                    .skip(round < 2 ? 0 : 5L * round)
                    .map(events -> events.subList(afterCommands(events, from), afterCommands(events, from + 7)))
                    .toList());
        }
        List<HistoryHead> heads = matches.stream().map(HistoryTest::headOf).toList();
        service.close();
        List<Long> windowBytes = committedWindowBytes();

        startHistory();

        long shareOfAPartition = settings.matchMemoryBytes() / 4 / windowBytes.size();
        assertThat(windowBytes).allMatch(bytes -> bytes <= shareOfAPartition);
        assertThat(matches.stream().map(HistoryTest::headOf)).isEqualTo(heads);
        commitEach(matches.stream()
                .map(events -> events.subList((int) headOf(events).getStored().getSeq(), events.size()))
                .toList());
        assertThat(matches).allSatisfy(events -> assertThat(
                        service.history().events(events.get(0).getMatch(), 1, Long.MAX_VALUE))
                .isEqualTo(events));
    }

    @Test
    void withItsChangelogGoneItFillsItselfAgainAndUntilThenSaysItIsUnavailable() {
        List<Event> events = example("duel", "refilled", commands -> {});
        commit(events);
        service.close();
        assertThatThrownBy(() -> service.history().summary("refilled")).isInstanceOf(Unavailable.class);
        assertThatThrownBy(() -> service.history().matches(MatchFilter.ALL)).isInstanceOf(Unavailable.class);
        try (Cluster cluster = new Cluster(settings)) {
            new TopicSetup(settings, cluster).delete(Store.changelog(settings.historyId()));
        }

        startHistory();

        assertThat(service.history().events("refilled", 1, Long.MAX_VALUE).toList())
                .isEqualTo(events);
    }

    @Test
    void anInstanceWithNoHistoryOfItsOwnLearnsWhoHoldsAMatch() {
        try (PartitionOwners owners = PartitionOwners.ofMatches(settings)) {
            Awaitility.await()
                    .atMost(PATIENCE)
                    .ignoreException(Unavailable.class)
                    .until(() -> owners.all().equals(Set.of("127.0.0.1:1")));
            assertThat(owners.of("any")).isEqualTo("127.0.0.1:1");
        }
    }

    private static void startHistory() {
        service = HistoryService.start(settings, new SimpleMeterRegistry());
        service.awaitReady(PATIENCE);
    }

    private static List<String> ids(MatchFilter filter) {
        return service.history().matches(filter).map(MatchSummary::getMatch).toList();
    }

    private static HistoryHead headOf(List<Event> match) {
        return service.history().head(match.get(0).getMatch()).orElseThrow();
    }

    /** How many events the first so many commands gave. */
    private static int afterCommands(List<Event> events, int commands) {
        return (int) events.stream()
                .filter(Event::getLastOfCommand)
                .limit(commands)
                .mapToLong(Event::getSeq)
                .max()
                .orElse(0);
    }

    /** For each partition, how much of the topic the next task would read again. */
    private static List<Long> committedWindowBytes() {
        try (Cluster cluster = new Cluster(settings)) {
            return cluster.ends(codec.topic()).keySet().stream()
                    .map(partition -> committedWindowBytes(cluster, partition))
                    .toList();
        }
    }

    private static long committedWindowBytes(Cluster cluster, int partition) {
        ByteBuffer window;
        try (var changes = cluster.read(Store.changelog(settings.historyId()), partition)) {
            window = ByteBuffer.wrap(
                    changes.filter(change -> Bytes.wrap(change.key()).equals(HistoryKeys.TAILS.bytes()))
                            .reduce((earlier, later) -> later)
                            .map(ConsumerRecord::value)
                            .orElse(new byte[0]));
        }
        if (!window.hasRemaining()) {
            return 0;
        }
        try (var events = cluster.read(codec.topic(), partition, window.getLong(), window.getLong())) {
            return events.mapToLong(ConsumerRecord::serializedValueSize).sum();
        }
    }

    private static void commit(List<Event> events) {
        commitEach(List.of(events));
    }

    /** Some events of each match, in one transaction. */
    private static void commitEach(List<List<Event>> matches) {
        producer.beginTransaction();
        write(matches.stream().flatMap(List::stream).toList());
        producer.commitTransaction();
        assertThat(matches).allMatch(events -> service.history()
                .awaitBeyond(
                        events.get(0).getMatch(), events.get(events.size() - 1).getSeq() - 1, PATIENCE));
    }

    private static void write(List<Event> events) {
        var sent = events.stream()
                .map(event -> producer.send(
                        new ProducerRecord<>(codec.topic(), event.getMatch().getBytes(UTF_8), codec.write(event))))
                .toList();
        sent.forEach(Cluster::await);
    }

    private static List<Event> example(String name, String match, Consumer<List<Command>> change) {
        List<Command> commands = CommandReader.readAll(Checkout.ARENA.resolve(name + ".jsonl"), null);
        commands.forEach(command -> command.setMatch(match));
        change.accept(commands);
        return Played.of(RulesReader.read(Checkout.ARENA.resolve("rules.yaml")).rules(), commands)
                .events();
    }

    /** Some mages, and effects on them by turns, a thousand at each moment. */
    private static List<Event> brawl(String match, int actors, int effects) {
        List<Command> commands = new ArrayList<>();
        for (int i = 0; i <= actors + effects; i++) {
            Command command = Commands.of(
                    match, i == 0 ? CommandType.start : i <= actors ? CommandType.spawn : CommandType.apply);
            command.setSeq(i + 1L);
            command.setTMicros(i / 1_000 * 5_000_000L);
            if (i == 0) {
                command.setRules("arena");
            } else if (i <= actors) {
                command.setActor("mage-" + i % actors);
                command.setArchetype("Mage");
            } else {
                command.setEffect(i % 100 == 0 ? "Slow" : "Mend");
                command.setTarget("mage-" + i % actors);
            }
            commands.add(command);
        }
        return Played.of(RulesReader.read(Checkout.ARENA.resolve("rules.yaml")).rules(), commands)
                .events();
    }
}
