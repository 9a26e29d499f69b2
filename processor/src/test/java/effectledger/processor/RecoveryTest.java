package effectledger.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.embedded.EmbeddedRegistry;
import effectledger.formats.scenario.Scenario;
import effectledger.formats.scenario.ScenarioReader;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.streams.StreamsApp;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.Reject;
import effectledger.schemas.kafka.RegistryApi;
import effectledger.testkit.Checkout;
import effectledger.teststack.RegistryListener;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Restarts, aborts, moves and outages, none of which may show in the ledger. */
@Tag("broker")
class RecoveryTest {
    @TempDir
    Path folder;

    @Test
    void everyScenarioGivesTheEventsOfALocalRunAcrossARestartFromTheChangelog() throws IOException {
        List<Scenario> scenarios = Checkout.scenarios().stream()
                .flatMap(file -> ScenarioReader.read(file).stream())
                .toList();
        assertThat(scenarios).isNotEmpty();
        try (Rig rig = new Rig(folder, "memory.matches.mb", "0").start()) {
            List<List<Command>> matches = IntStream.range(0, scenarios.size())
                    .mapToObj(i -> untilItsEnd(scenarios.get(i).commands("s" + i)))
                    .toList();
            scenarios.stream().map(Scenario::rules).distinct().forEach(rig.rules::publish);
            rig.send(matches.stream()
                    .flatMap(commands -> commands.stream().limit(commands.size() / 2))
                    .toList());
            rig.awaitAllTaken();
            rig.stop();
            Utils.delete(folder.resolve(rig.settings.processorId()).toFile());
            rig.start();
            rig.send(matches.stream()
                    .flatMap(commands -> commands.stream().skip(commands.size() / 2))
                    .toList());
            rig.awaitAllTaken();

            Rig.await().untilAsserted(() -> {
                Map<String, List<Event>> ledger = rig.values(rig.topics.events(), Event.class).stream()
                        .collect(Collectors.groupingBy(Event::getMatch));
                for (int i = 0; i < scenarios.size(); i++) {
                    assertThat(ledger.get("s" + i))
                            .as(scenarios.get(i).name())
                            .isEqualTo(
                                    rig.locally(matches.get(i), scenarios.get(i).rules()));
                }
            });
        }
    }

    private static List<Command> untilItsEnd(List<Command> commands) {
        return commands.subList(
                0, commands.stream().map(Command::getType).toList().indexOf(CommandType.end) + 1);
    }

    @Test
    void aMatchLargerThanARecordSurvivesARestartWithItsWaitingCommandsAndCostsWhatItTouches() {
        Script script = new Script("zone");
        IntStream.range(0, 5_000).forEach(i -> script.spawn("a-rather-long-id-".repeat(10) + i));
        script.spawn("orc").apply("Burn", "orc").apply("Hit", "orc").end();
        try (Rig rig = new Rig(folder).start()) {
            rig.send(script.seqs(1, 5_002));
            rig.send(script.seq(5_004));
            rig.awaitStatus("zone", status -> status.getAwaitedSeq() != null);
            assertThat(rig.storedEntries()).isEqualTo(Map.of('o', 1L, 'a', 5_001L, 'n', 5_001L, 'w', 1L));
            int written = rig.records(rig.changelog()).size();
            rig.stop();

            rig.start().send(script.seq(5_003));
            rig.awaitCommand("zone", 5_004);
            // The match's header, the one actor, the note of who hit it, and the command that no longer waits.
            assertThat(rig.records(rig.changelog())).hasSize(written + 4);

            rig.send(script.seq(5_005));
            rig.assertRunsAsLocally(script);
        }
    }

    @Test
    void aForwardedStartIsNotOvertakenByTheCommandsAfterIt() {
        Script script = Script.fight("overtaken").end();
        try (Rig rig = new Rig(folder, "commit.interval", "3s")) {
            rig.sendTo(rig.wrongPartitionOf("overtaken"), script.seqs(1, 1));
            rig.send(script.from(2));

            rig.start().assertRunsAsLocally(script);
            assertThat(rig.reader.rejects()).isEmpty();
        }
    }

    @Test
    void whatAnAbortedTransactionDidInMemoryIsForgottenAndNeverSeen() {
        Script script = new Script("aborted", "meddled")
                .spawn("orc")
                .apply("Burn", "orc")
                .apply("Meddle", "orc")
                .after(2)
                .apply("Hit", "orc")
                .end();
        AtomicInteger decisions = new AtomicInteger();
        try (Rig rig = new Rig(folder)) {
            rig.rules.publish(Meddling.rules());
            rig.with(Meddling.by(() -> {
                        if (decisions.getAndIncrement() == 0) {
                            fenceTheProducer(rig);
                        }
                    }))
                    .start();
            rig.send(script.seqs(1, 2));
            rig.awaitCommand("aborted", 2);

            rig.send(script.from(3));

            rig.awaitEnd("aborted");
            assertThat(decisions).hasValueGreaterThan(1);
            rig.assertRunsAsLocally(script.all(), Meddling.rules());
        }
    }

    private static void fenceTheProducer(Rig rig) {
        List<String> ids = Cluster.await(rig.cluster.admin().listTransactions().all()).stream()
                .map(TransactionListing::transactionalId)
                .filter(id -> id.startsWith(rig.settings.processorId()))
                .toList();
        Cluster.await(rig.cluster.admin().fenceProducers(ids).all());
    }

    @Test
    void aMatchThatMovesAwayAndBackIsNotTakenUpFromOldMemory(@TempDir Path otherFolder) {
        List<Script> scripts = IntStream.range(0, 8)
                .mapToObj(i -> Script.fight("moved-" + i).end())
                .toList();
        try (Rig rig = new Rig(folder).start()) {
            scripts.forEach(script -> rig.send(script.seqs(1, 6)));
            rig.awaitAllTaken();
            MeterRegistry others = new SimpleMeterRegistry();
            try (StreamsApp unused = rig.startAnother(otherFolder, others)) {
                Rig.await()
                        .until(() -> others.get("ledger.matches.open").gauge().value() > 0);
                scripts.forEach(script -> rig.send(script.seqs(7, 12)));
                rig.awaitAllTaken();
            }
            assertThat(others.counter("ledger.commands").count()).isPositive();

            scripts.forEach(script -> rig.send(script.from(13)));

            scripts.forEach(rig::assertRunsAsLocally);
        }
    }

    @Test
    void aReleaseThatTakesLongerThanATransactionMayIsSpreadOverSeveralAndOverARestart() {
        Script script = new Script("release", "meddled").spawn("orc");
        IntStream.range(0, 300).forEach(i -> script.apply("Meddle", "orc"));
        Script other = Script.fight("bystander").end();
        AtomicInteger decisions = new AtomicInteger();
        try (Rig rig = new Rig(folder, "topic.partitions", "1", "kafka.transaction.timeout.ms", "5000")) {
            rig.rules.publish(Meddling.rules());
            rig.with(Meddling.by(() -> Utils.sleep(decisions.incrementAndGet() <= 300 ? 20 : 0)))
                    .start();
            rig.send(script.seq(1));
            rig.send(script.end().from(3));
            rig.send(script.seq(2));
            rig.send(other.all());

            assertThat(rig.awaitCommand("release", 3).getEnded()).isFalse();
            rig.stop();
            assertThat(rig.storedEntries()).containsKeys('p', 'w');
            rig.start();

            rig.assertRunsAsLocally(script.all(), Meddling.rules());
            rig.assertRunsAsLocally(other);
            assertThat(rig.storedEntries()).doesNotContainKeys('p', 'q', 'w');
        }
    }

    @Test
    void aPlugInThatThrowsIsRecordedInItsMatchAndStopsNoOther() {
        Script script = new Script("faulty", "meddled")
                .spawn("orc")
                .apply("Burn", "orc")
                .apply("Meddle", "orc")
                .after(2)
                .apply("Meddle", "orc")
                .apply("Hit", "orc")
                .end();
        Script other = Script.fight("sound").end();
        AtomicInteger calls = new AtomicInteger();
        try (Rig rig = new Rig(folder, "topic.partitions", "1")) {
            rig.rules.publish(Meddling.rules());
            rig.with(Meddling.by(() -> {
                // The engine contains the first kind itself. The second breaks out of it, halfway through a command.
                if (calls.getAndIncrement() % 2 == 0) {
                    throw new IllegalStateException("a bug");
                }
                throw new InternalError("a worse one");
            }));
            rig.send(script.all());
            rig.send(other.all());

            rig.start().assertRunsAsLocally(other);

            assertThat(rig.awaitRejects("faulty", 1))
                    .extracting(Reject::getReason, Reject::getSeq)
                    .containsExactly(tuple("failed", 5L));
            assertThat(rig.events("faulty"))
                    .extracting(Event::getKind)
                    .filteredOn(Objects::nonNull)
                    .containsExactly("plugin-failed", "gap");
            rig.assertRunsAsLocally(
                    script.all().stream()
                            .filter(command -> command.getSeq() != 5)
                            .toList(),
                    Meddling.rules());
        }
    }

    @Test
    void aRegistryOutageIsWaitedOutAndRejectsNothing(@TempDir Path registryFolder) {
        Script script = Script.fight("outage").end();
        AtomicBoolean down = new AtomicBoolean();
        AtomicInteger turnedAway = new AtomicInteger();
        try (EmbeddedRegistry registry = EmbeddedRegistry.open(registryFolder);
                RegistryListener listener = RegistryListener.start(
                        (method, path, body) -> {
                            if (down.get()) {
                                turnedAway.incrementAndGet();
                                return new RegistryApi.Response(503, "");
                            }
                            return registry.handle(method, path, body);
                        },
                        0);
                Rig rig = new Rig(folder, "serde.schema.registry.url", listener.url()).start()) {
            rig.bytes(script.seq(1));
            down.set(true);
            rig.send(script.all());
            Rig.await().until(() -> turnedAway.get() >= 3);
            down.set(false);

            rig.assertRunsAsLocally(script);
            assertThat(rig.reader.rejects()).isEmpty();
        }
    }
}
