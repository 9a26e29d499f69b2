package effectledger.cli.faults;

import effectledger.engine.Semantics;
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
import java.util.stream.IntStream;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Breaks a real cluster under load, then holds all that it wrote against a run with no server. By default it makes
 * the first three kinds of fault, with short timeouts and one thread; {@code -Dfaults=10} is the long form, with the
 * shipped settings, and with archiving and trimming unless {@code -Dfaults.archive=false}. {@code -Dfaults.seed} picks another order, and {@code -Dfaults.guarantee=at_least_once} shows that
 * the checks can fail.
 */
@Tag("broker")
class FaultTest {
    private enum Fault {
        DELETE_STATE,
        KILL_BROKER,
        FREEZE_INSTANCE,
        KILL_INSTANCE,
        STOP_REGISTRY,
        KILL_STORE
    }

    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final Integer LONG_FORM = Integer.getInteger("faults");
    private static final boolean ARCHIVING =
            LONG_FORM != null && Boolean.parseBoolean(System.getProperty("faults.archive", "true"));
    private static final int MATCHES_AT_ONCE = Integer.getInteger("faults.matches", 12);
    private static final int SHORT_FORM = 3;
    private static final int REGISTRY_AWAY_MILLIS = 6_000;
    /** With the time that it takes to start, longer than Kafka keeps an event that is archived. */
    private static final int STORE_AWAY_MILLIS = 15_000;

    private final Random random = new Random(SEED);
    private Studio studio;
    private Games games;
    private Readers readers;
    private Archived archived;

    @Test
    void everyAcknowledgedCommandIsInTheLedgerOnceWhateverFails(@TempDir Path folder) throws Exception {
        Path logs = Files.createDirectories(Path.of("target", "fault-logs"));
        try (Archived store = ARCHIVING ? new Archived(folder.resolve("store")) : null;
                Studio running = new Studio(folder, instanceSettings(store))) {
            archived = store;
            studio = running;
            studio.start(logs);
            try (Recorder recorder =
                    ARCHIVING ? new Recorder(studio.cluster, Archived.trimmed(studio.settings.topics())) : null) {
                Map<String, Played> expected = playThroughFaults();
                if (ARCHIVING) {
                    new Reckoning(studio.settings, recorder::all, readers).check(expected, List.of());
                    archived.check(studio, expected);
                } else {
                    new Reckoning(studio.settings, studio.cluster, readers).check(expected, List.of());
                }
            }
        }
    }

    private Map<String, Played> playThroughFaults() throws Exception {
        readers = new Readers(studio.settings, studio.cluster, studio.callers);
        games = new Games(studio.settings, studio.callers, SEED, MATCHES_AT_ONCE);
        Map<String, Long> first = games.upcoming();
        Studio.patiently("the first events").until(() -> readers.topicShows(first));
        for (Fault fault : faults()) {
            sufferAndRecover(fault);
            if (ARCHIVING) {
                archived.awaitTrimming(studio);
            }
        }
        games.finish();
        return games.expected(match -> Semantics.NEWEST);
    }

    private static Map<String, String> instanceSettings(Archived archived) {
        Map<String, String> settings = new HashMap<>(Map.of("standby.replicas", "1"));
        settings.put("kafka.processing.guarantee", System.getProperty("faults.guarantee", "exactly_once_v2"));
        if (ARCHIVING) {
            settings.putAll(archived.settings);
        }
        if (LONG_FORM == null) {
            settings.put("threads", "1");
            settings.put("kafka.session.timeout.ms", "5000");
            settings.put("kafka.transaction.timeout.ms", "10000");
        }
        return settings;
    }

    private List<Fault> faults() {
        List<Fault> kinds = new ArrayList<>(List.of(Fault.values()));
        kinds.remove(Fault.KILL_STORE);
        if (ARCHIVING) {
            kinds.add(0, Fault.KILL_STORE);
        }
        List<Fault> faults = new ArrayList<>();
        IntStream.range(0, LONG_FORM == null ? SHORT_FORM : LONG_FORM)
                .forEach(i -> faults.add(kinds.get(i % kinds.size())));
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
        if (fault == Fault.KILL_STORE) {
            Utils.sleep(STORE_AWAY_MILLIS);
            archived.store.restart();
        }
        studio.awaitWhole();
        System.out.printf(
                "%-15s %d: events after %4.1f s, answers after %4.1f s, whole after %4.1f s%n",
                fault, victim, toEvents, toAnswers, secondsSince(start));
    }

    /** A killed instance is started again at once. A killed broker or store stays down until the ledger has gone on without it. */
    private void strike(Fault fault, int victim) throws Exception {
        switch (fault) {
            case KILL_BROKER -> studio.brokers.get(victim).kill();
            case KILL_STORE -> archived.store.kill();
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

    private static double secondsSince(long startNanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) / 1000.0;
    }
}
