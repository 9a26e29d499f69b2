package effectledger.cli.faults;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Actor;
import effectledger.engine.Chain;
import effectledger.projections.Projections;
import effectledger.projections.kafka.LedgerReader;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.Presence;
import effectledger.schemas.SignalNotice;
import effectledger.testkit.Played;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Breaks a real cluster under load, then holds all that it wrote against a run with no server. By default it makes
 * the first three kinds of fault, with short timeouts and one thread; {@code -Dfaults=10} is the long form, with the
 * shipped settings. {@code -Dfaults.seed} picks another order, and {@code -Dfaults.guarantee=at_least_once} shows that
 * the checks can fail.
 */
@Tag("broker")
class FaultTest {
    private enum Fault {
        DELETE_STATE,
        KILL_BROKER,
        FREEZE_INSTANCE,
        KILL_INSTANCE,
        STOP_REGISTRY
    }

    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final Integer LONG_FORM = Integer.getInteger("faults");
    private static final int SHORT_FORM = 3;
    private static final int REGISTRY_AWAY_MILLIS = 6_000;

    private final Random random = new Random(SEED);
    private Studio studio;
    private Games games;
    private Readers readers;

    @Test
    void everyAcknowledgedCommandIsInTheLedgerOnceWhateverFails(@TempDir Path folder) throws Exception {
        Path logs = Files.createDirectories(Path.of("target", "fault-logs"));
        try (Studio running = new Studio(folder, instanceSettings())) {
            studio = running;
            studio.start(logs);
            readers = new Readers(studio);
            games = new Games(studio, SEED);
            Map<String, Long> first = games.upcoming();
            Studio.patiently("the first events").until(() -> readers.topicShows(first));
            for (Fault fault : faults()) {
                sufferAndRecover(fault);
            }
            games.finish();
            check(games.expected());
        }
    }

    private static Map<String, String> instanceSettings() {
        Map<String, String> settings = new HashMap<>(Map.of("standby.replicas", "1"));
        settings.put("kafka.processing.guarantee", System.getProperty("faults.guarantee", "exactly_once_v2"));
        if (LONG_FORM == null) {
            settings.put("threads", "1");
            settings.put("kafka.session.timeout.ms", "5000");
            settings.put("kafka.transaction.timeout.ms", "10000");
        }
        return settings;
    }

    private List<Fault> faults() {
        Fault[] kinds = Fault.values();
        List<Fault> faults = new ArrayList<>();
        IntStream.range(0, LONG_FORM == null ? SHORT_FORM : LONG_FORM)
                .forEach(i -> faults.add(kinds[i % kinds.length]));
        Collections.shuffle(faults, random);
        return faults;
    }

    private void sufferAndRecover(Fault fault) throws Exception {
        int victim = random.nextInt(fault == Fault.KILL_BROKER ? 3 : 2);
        // So that faults land at different points of a transaction.
        Utils.sleep(random.nextInt(500));
        long start = System.nanoTime();
        strike(fault, victim);
        Map<String, Long> upcoming = games.upcoming();
        Studio.patiently("new events after " + fault).until(() -> readers.topicShows(upcoming));
        double toEvents = secondsSince(start);
        if (fault == Fault.FREEZE_INSTANCE) {
            Studio.patiently("the group to give it up").until(() -> studio.processors() == 1);
            studio.instances.get(victim).signal("CONT");
        }
        Studio.patiently("answers after " + fault).until(() -> readers.httpShows(upcoming));
        double toAnswers = secondsSince(start);
        studio.awaitWhole();
        System.out.printf(
                "%-15s %d: events after %4.1f s, answers after %4.1f s, whole after %4.1f s%n",
                fault, victim, toEvents, toAnswers, secondsSince(start));
    }

    /** A killed instance is started again at once. A killed broker stays down until the ledger has gone on without it. */
    private void strike(Fault fault, int victim) throws Exception {
        switch (fault) {
            case KILL_BROKER -> studio.brokers.get(victim).kill();
            case FREEZE_INSTANCE -> studio.instances.get(victim).signal("STOP");
            case KILL_INSTANCE -> restart(victim, false);
            case DELETE_STATE -> restart(victim, true);
            case STOP_REGISTRY -> {
                // A running instance has every schema cached. It takes a fresh one to need the registry.
                studio.stopRegistry();
                restart(victim, false);
                Utils.sleep(REGISTRY_AWAY_MILLIS);
                studio.startRegistry();
                studio.instances.get(victim).startIfDown();
            }
        }
    }

    private void restart(int instance, boolean withoutState) throws Exception {
        studio.instances.get(instance).kill();
        if (withoutState) {
            Utils.delete(studio.stateOf(instance).toFile());
        }
        studio.instances.get(instance).startIfDown();
    }

    private void check(Map<String, Played> expected) {
        Map<String, Long> lastCommands = new HashMap<>();
        expected.forEach((match, run) -> lastCommands.put(match, run.state().commandSeq()));
        Studio.patiently("every match to end").until(() -> readers.topicShows(lastCommands));
        Map<String, List<String>> seenLive = readers.stop();

        var topics = studio.settings.topics();
        var events = byMatch(topics.events(), Event.class, Event::getMatch);
        var findings = byMatch(topics.findings(), FindingNotice.class, FindingNotice::getMatch);
        var signals = byMatch(topics.signals(), SignalNotice.class, SignalNotice::getMatch);
        var attributes = byMatch(topics.attributes(), ActorAttributes.class, ActorAttributes::getMatch);
        var statuses = byMatch(topics.matches(), MatchStatus.class, MatchStatus::getMatch);
        assertThat(events.keySet()).isEqualTo(expected.keySet());
        expected.forEach((match, run) -> {
            List<String> hashes = hashes(run.events());
            assertThat(events.get(match).size()).as("events of " + match).isEqualTo(hashes.size());
            assertThat(hashes(events.get(match))).as("the ledger of " + match).isEqualTo(hashes);
            assertThat(seenLive.get(match)).as("what was seen live of " + match).isEqualTo(hashes);
            assertThat(findings.getOrDefault(match, List.of()).stream().map(FindingNotice::getSeq))
                    .isEqualTo(seqs(run, EventType.Finding));
            assertThat(signals.getOrDefault(match, List.of()).stream().map(SignalNotice::getSeq))
                    .isEqualTo(seqs(run, EventType.Signal));
            assertThat(statuses.get(match))
                    .last()
                    .extracting(MatchStatus::getHash)
                    .isEqualTo(run.state().hash());
            for (Actor actor : run.state().actors()) {
                assertThat(attributes.get(match))
                        .filteredOn(published -> published.getActor().equals(actor.id()))
                        .last()
                        .isEqualTo(Projections.attributes(match, actor, Presence.matchEnded));
            }
        });

        Studio.patiently("history to have every match").until(() -> readers.httpShows(lastCommands));
        for (Readers.Sighting seen : readers.overHttp) {
            Event event = expected.get(seen.match()).events().get((int) seen.seq() - 1);
            assertThat(seen.hash()).isEqualTo(Chain.hex(event.getHash()));
        }
        try (LedgerReader reader = new LedgerReader(studio.settings);
                var rejects = reader.rejects()) {
            assertThat(rejects).isEmpty();
        }
        System.out.printf(
                "%d commands in %d matches gave %d events, each once%n",
                games.acknowledged(),
                expected.size(),
                events.values().stream().mapToInt(List::size).sum());
    }

    private <T extends SpecificRecord> Map<String, List<T>> byMatch(
            String topic, Class<T> type, Function<T, String> match) {
        var values = studio.settings.serde(type).deserializer();
        return IntStream.range(0, studio.cluster.partitions(topic).count())
                .boxed()
                .flatMap(partition -> studio.cluster.read(topic, partition))
                .map(record -> values.deserialize(topic, record.value()))
                .collect(groupingBy(match));
    }

    private static List<String> hashes(List<Event> events) {
        return events.stream().map(event -> Chain.hex(event.getHash())).toList();
    }

    private static List<Long> seqs(Played run, EventType type) {
        return run.events().stream()
                .filter(event -> event.getType() == type)
                .map(Event::getSeq)
                .toList();
    }

    private static double secondsSince(long startNanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) / 1000.0;
    }
}
