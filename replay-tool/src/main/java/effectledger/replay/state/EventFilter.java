package effectledger.replay.state;

import effectledger.replay.BadQuestion;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which events to list. Every part that is given must hold.
 *
 * @param afterSeq leaves out this event and those before it
 * @param fromMicros the earliest time, included
 * @param toMicros the latest time, included
 * @param actors the event's actor or source is one of these; any, if empty
 * @param types any, if empty
 */
public record EventFilter(
        long afterSeq, @Nullable Long fromMicros, @Nullable Long toMicros, Set<String> actors, Set<EventType> types) {

    /** The type of that name, in any letter case. */
    public static EventType type(String name) {
        List<EventType> known = Arrays.stream(EventType.values())
                .filter(type -> type != EventType.Unknown)
                .toList();
        return known.stream()
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new BadQuestion("\"%s\" is not a type of event. The types are %s."
                        .formatted(name, known.stream().map(Enum::name).collect(Collectors.joining(", ")))));
    }

    /** Whether every part holds. */
    public boolean fits(Event event) {
        return event.getSeq() > afterSeq && !isPast(event) && admits(event);
    }

    boolean isPast(Event event) {
        return toMicros != null && event.getTMicros() > toMicros;
    }

    boolean admits(Event event) {
        return (fromMicros == null || event.getTMicros() >= fromMicros)
                && (types.isEmpty() || types.contains(event.getType()))
                && (actors.isEmpty() || names(event.getActor()) || names(event.getSource()));
    }

    private boolean names(@Nullable String actor) {
        return actor != null && actors.contains(actor);
    }
}
