package effectledger.formats.scenario;

import effectledger.engine.Conventions;
import effectledger.schemas.CueMoment;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts what only the events can tell: executions, signals, cues and findings. */
final class EventCounts {
    private record Key(
            Measure measure,
            @Nullable String actor,
            String subject,
            @Nullable CueMoment moment) {
        Key {
            subject = subject.toLowerCase(Locale.ROOT);
        }
    }

    private final Map<Key, Long> counts = new HashMap<>();

    void add(Event event) {
        EventType type = event.getType();
        if (Conventions.isExecution(event)) {
            add(Measure.EXECUTIONS, event.getActor(), event.getEffect(), null);
        } else if (type == EventType.Signal) {
            Measure measure = event.getCue() == null ? Measure.SIGNALS : Measure.CUES;
            add(measure, event.getActor(), event.getSignal(), event.getCue());
        } else if (type == EventType.Finding) {
            add(Measure.FINDINGS, null, event.getKind(), null);
            add(Measure.FINDINGS, null, Vocabulary.ALL_FINDINGS, null);
        }
    }

    long count(Expectation of) {
        return counts.getOrDefault(new Key(of.measure(), of.actor(), of.subject(), of.moment()), 0L);
    }

    private void add(Measure measure, @Nullable String actor, @Nullable String subject, @Nullable CueMoment moment) {
        if (subject != null) {
            counts.merge(new Key(measure, actor, subject, moment), 1L, Long::sum);
        }
    }
}
