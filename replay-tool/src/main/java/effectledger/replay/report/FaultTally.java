package effectledger.replay.report;

import effectledger.replay.measure.FightSuspects;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.report.Report.Finding;
import effectledger.replay.report.Report.FindingCount;
import effectledger.replay.report.Report.RefusalCount;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Counts refusals and findings. */
final class FaultTally {
    private record Fault(
            String name,
            @Nullable String actor,
            @Nullable String effect,
            @Nullable String ability) {}

    private record Seen(long times, long firstSeq) {
        Seen plus(Seen later) {
            return new Seen(times + later.times, firstSeq);
        }
    }

    private final Map<Fault, Seen> refusals = new LinkedHashMap<>();
    private final Map<Fault, Seen> findings = new LinkedHashMap<>();
    private final List<Finding> listed = new ArrayList<>();

    void refused(Event event) {
        Fault fault = new Fault(
                RequiredFields.field(event, Event::getReason), event.getActor(), event.getEffect(), event.getAbility());
        refusals.merge(fault, new Seen(1, event.getSeq()), Seen::plus);
    }

    void found(Event event, FightSuspects suspects) {
        Fault fault = new Fault(RequiredFields.field(event, Event::getKind), event.getActor(), null, null);
        findings.merge(fault, new Seen(1, event.getSeq()), Seen::plus);
        if (listed.size() < Report.MOST_LISTED) {
            FindingNotice notice = suspects.notice(event);
            listed.add(new Finding(
                    event.getSeq(),
                    event.getTMicros(),
                    RequiredFields.field(event, Event::getKind),
                    event.getActor(),
                    event.getSource(),
                    event.getEffect(),
                    event.getAbility(),
                    event.getAttribute(),
                    event.getExpected(),
                    event.getClaimed(),
                    event.getDetail(),
                    notice.getSuspect(),
                    notice.getSuspectPlayer(),
                    notice.getFavours()));
        }
    }

    List<RefusalCount> refusalCounts() {
        return mostFrequentFirst(
                refusals,
                (fault, seen) -> new RefusalCount(
                        fault.name, fault.actor, fault.effect, fault.ability, seen.times, seen.firstSeq));
    }

    List<FindingCount> findingCounts() {
        return mostFrequentFirst(
                findings, (fault, seen) -> new FindingCount(fault.name, fault.actor, seen.times, seen.firstSeq));
    }

    List<Finding> listedFindings() {
        return List.copyOf(listed);
    }

    private static <T> List<T> mostFrequentFirst(Map<Fault, Seen> faults, BiFunction<Fault, Seen, T> row) {
        return faults.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparingLong(Seen::times).reversed()))
                .map(entry -> row.apply(entry.getKey(), entry.getValue()))
                .toList();
    }
}
