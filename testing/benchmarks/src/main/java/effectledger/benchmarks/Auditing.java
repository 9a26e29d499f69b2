package effectledger.benchmarks;

import static java.util.Objects.requireNonNull;

import effectledger.benchmarks.LedgerSide.Round;
import effectledger.benchmarks.workloads.Recordings;
import effectledger.benchmarks.workloads.Skirmishes;
import effectledger.benchmarks.workloads.Workload;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.ReportedWrite;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Recorded matches that are checked against their rules, and the same without. Checking is many times slower, so there
 * are fewer matches than in the main workload, and its rounds are cut to a few seconds.
 */
final class Auditing {
    private static final int MATCHES = 100;
    private static final double SECONDS = 4;

    /** The checker is a lot of code, and gets twice as fast over its first rounds. */
    private static final int WARM_UPS = 3;

    /** Enough for nearly every match to report a hit. */
    private static final int LAST_TURNS = 5;

    private record Place(String match, long commandSeq) {}

    private Auditing() {}

    static void measure(Kafka kafka, Scale scale, Figures all) {
        Workload plain = new Recordings(Skirmishes.main(MATCHES));
        Workload checked = Recordings.checked(Skirmishes.main(MATCHES));
        try (LedgerSide recording = LedgerSide.underWay(kafka, "unchecked", plain);
                LedgerSide checking = LedgerSide.underWay(kafka, "checked", checked)) {
            int most = scale.of(Throughput.REPORTED_COMMANDS);
            int commands = most / 10;
            for (Figures figures : all.roundsAfter(WARM_UPS)) {
                Round without = recording.run(plain.next(most));
                Round with = checking.run(checked.next(commands));
                commands = (int) Math.min(most, Math.ceil(commands * SECONDS / with.seconds()));
                figures.add("auditVsRecord", with.eventsPerSecond() / without.eventsPerSecond());
                figures.add("checkedEventsPerSecond", with.eventsPerSecond());
            }
            requireThatChecksRan(checking, checked);
        }
    }

    /**
     * A check that fails or is skipped is quick, and leaves a finding. So the honest reports must have left none, and a lie
     * in each match must now be caught.
     */
    private static void requireThatChecksRan(LedgerSide checking, Workload checked) {
        Set<Place> ofHonestReports = findings(checking.pipeline);
        if (!ofHonestReports.isEmpty()) {
            throw new IllegalStateException("Honest reports gave findings, as at "
                    + ofHonestReports.iterator().next());
        }
        List<Command> last = checked.next(LAST_TURNS * MATCHES);
        Set<Place> lies = exaggerateOneHitOfEachMatch(last);
        checking.run(last);
        if (lies.isEmpty() || !findings(checking.pipeline).containsAll(lies)) {
            throw new IllegalStateException("Of " + lies.size() + " false hits, not all were found.");
        }
    }

    private static Set<Place> exaggerateOneHitOfEachMatch(List<Command> commands) {
        Set<String> matches = new HashSet<>();
        Set<Place> lies = new HashSet<>();
        for (Command command : commands) {
            List<ReportedWrite> writes = command.getWrites();
            if (writes != null && !writes.isEmpty() && matches.add(command.getMatch())) {
                writes.forEach(write -> write.setMagnitude(100 + 10 * write.getMagnitude()));
                lies.add(new Place(command.getMatch(), requireNonNull(command.getSeq())));
            }
        }
        return lies;
    }

    private static Set<Place> findings(Pipeline pipeline) {
        String topic = pipeline.settings.topics().events();
        var events = pipeline.settings.serde(Event.class).deserializer();
        Set<Place> places = new HashSet<>();
        pipeline.cluster.ends(topic).forEach((partition, end) -> {
            try (var records = pipeline.cluster.read(topic, partition, 0, end)) {
                records.map(record -> events.deserialize(topic, record.value()))
                        .filter(event -> event.getType() == EventType.Finding)
                        .forEach(event -> places.add(new Place(event.getMatch(), event.getCommandSeq())));
            }
        });
        return places;
    }
}
