package effectledger.replay.report;

import effectledger.replay.measure.Impact;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.measure.Span;
import effectledger.replay.report.Death.Blow;
import effectledger.replay.report.Death.Ended;
import effectledger.replay.report.Death.Held;
import effectledger.schemas.Event;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Keeps a short memory of each living actor, and turns it into a recap when the actor dies. */
final class Recaps {
    static final long LOOK_BACK_MICROS = 10_000_000;
    private static final int LISTED = 10;
    /** A game may strip a dying actor's effects before it tells of the death: from about the killing blow on. */
    private static final long LONGEST_DYING_MICROS = 1_000_000;

    private static final long A_FRAME_MICROS = 50_000;

    private record Hit(Impact impact, List<Figure> unknown) {
        long tMicros() {
            return impact.event().getTMicros();
        }
    }

    private record Memory(Deque<Hit> hits, Deque<Ended> endings) {
        void keepFrom(long sinceMicros) {
            drop(hits, Hit::tMicros, sinceMicros);
            drop(endings, Ended::tMicros, sinceMicros);
        }

        private static <T> void drop(Deque<T> oldestFirst, ToLongFunction<T> time, long beforeMicros) {
            while (!oldestFirst.isEmpty() && time.applyAsLong(oldestFirst.getFirst()) < beforeMicros) {
                oldestFirst.removeFirst();
            }
        }
    }

    private final Map<String, Memory> memories = new HashMap<>();

    void remember(Impact impact, List<Figure> unknown) {
        Event event = impact.event();
        memory(RequiredFields.actor(event), event.getTMicros()).hits.addLast(new Hit(impact, unknown));
    }

    void ended(Span span, long tMicros, Span.Ending ending) {
        if (ending != Span.Ending.changed) {
            Ended ended = new Ended(span.instance(), span.effect(), span.source(), tMicros, ending.name());
            memory(span.actor(), tMicros).endings.addLast(ended);
        }
    }

    void forget(String actor) {
        memories.remove(actor);
    }

    Death of(Event signal, Collection<Span> active) {
        Memory memory = memory(RequiredFields.actor(signal), signal.getTMicros());
        long dyingFromMicros = dyingFromMicros(memory, signal.getTMicros());
        Predicate<Ended> stripped =
                ended -> ended.tMicros() >= dyingFromMicros && ended.how().equals(Span.Ending.removed.name());
        return new Death(
                signal.getSeq(),
                signal.getTMicros(),
                RequiredFields.actor(signal),
                signal.getSource(),
                signal.getEffect(),
                last(memory.hits).stream().map(Recaps::blow).toList(),
                active.stream().map(Recaps::held).toList(),
                last(memory.endings),
                memory.hits.size(),
                memory.endings.size(),
                memory.endings.stream().filter(stripped).toList(),
                last(memory.endings.stream().filter(stripped.negate()).toList()));
    }

    private static long dyingFromMicros(Memory memory, long diedMicros) {
        long struckMicros = memory.hits.stream()
                .filter(hit -> hit.impact.isDamage() && hit.tMicros() >= diedMicros - LONGEST_DYING_MICROS)
                .mapToLong(Hit::tMicros)
                .max()
                .orElse(diedMicros);
        return struckMicros - A_FRAME_MICROS;
    }

    private Memory memory(String actor, long nowMicros) {
        Memory memory = memories.computeIfAbsent(actor, first -> new Memory(new ArrayDeque<>(), new ArrayDeque<>()));
        memory.keepFrom(nowMicros - LOOK_BACK_MICROS);
        return memory;
    }

    private static <T> List<T> last(Collection<T> all) {
        return all.stream().skip(Math.max(0, all.size() - LISTED)).toList();
    }

    private static Held held(Span span) {
        return new Held(span.instance(), span.effect(), span.source(), span.stacks(), span.inhibited());
    }

    private static Blow blow(Hit hit) {
        Impact impact = hit.impact;
        Event event = impact.event();
        Map<String, Float> after = new LinkedHashMap<>();
        event.getChanges().forEach(change -> after.put(change.getAttribute(), change.getCurrent()));
        return new Blow(
                event.getSeq(),
                event.getTMicros(),
                impact.kind(),
                event.getSource(),
                event.getEffect(),
                impact.amount(),
                impact.effective(),
                impact.absorbed(),
                impact.overkill(),
                impact.overheal(),
                after,
                hit.unknown);
    }
}
