package effectledger.replay.timeline;

import effectledger.engine.Conventions;
import effectledger.engine.Limits;
import effectledger.replay.Fight;
import effectledger.replay.timeline.Timeline.Mark;
import effectledger.replay.timeline.Timeline.Participant;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that one fight draws, built in one pass so that no window reads an event again. It is exact up to three million
 * points, and past that thins itself to stay near 100 MB. Safe for several threads.
 */
public final class TimelineIndex {
    private static final int MOST_ACTORS = 30_000;
    private static final int LISTED_ACTORS = 2_000;
    private static final int SHOWN_ACTORS = 8;
    private static final int ACTOR_BYTES = 600;
    private static final Comparator<Participant> PLAYERS_THEN_BUSIEST = Comparator.comparing(
                    (Participant actor) -> !actor.played())
            .thenComparing(Comparator.comparingLong(Participant::events).reversed());

    private final Tracks tracks;
    private final Marks marks;
    private final Map<String, ActorTracks> actors = new LinkedHashMap<>();
    private final Set<String> attributes = new LinkedHashSet<>();
    private List<String> vital = List.of();
    private List<String> health = List.of("Health");
    private String match = "";
    private long lastSeq;
    private long endMicros;
    private boolean ended;

    public TimelineIndex() {
        this(Tracks.MOST_POINTS);
    }

    TimelineIndex(int mostPoints) {
        this.tracks = new Tracks(mostPoints);
        this.marks = new Marks(tracks);
    }

    /** Takes in the fight's events that it has not seen. Give it the same match each time, as that grows. */
    public TimelineIndex extend(Fight fight) {
        return extend(fight, Long.MAX_VALUE);
    }

    /** Takes in at most so many of them, so that a long fight can be drawn while it is still being indexed. */
    public synchronized TimelineIndex extend(Fight fight, long mostEvents) {
        if (lastSeq < fight.lastSeq()) {
            under(fight.rules());
            try (Stream<Event> events = fight.events(lastSeq + 1)) {
                events.limit(mostEvents).forEachOrdered(this::add);
            }
        }
        return this;
    }

    /** Names the rules of the events that {@link #add} will be given. */
    public synchronized void under(Rules rules) {
        vital = rules.getAttributes().stream()
                .filter(attribute -> Conventions.DEATH_SIGNAL.equalsIgnoreCase(attribute.getSignalAtMin()))
                .map(AttributeRule::getName)
                .toList();
    }

    /** Takes in the next event. */
    public synchronized void add(Event event) {
        match = event.getMatch();
        lastSeq = event.getSeq();
        endMicros = Math.max(endMicros, Math.min(event.getTMicros(), Limits.MAX_MICROS));
        ended |= event.getType() == EventType.MatchEnded;
        Terms terms = event.getTerms();
        if (terms != null) {
            health = Objects.requireNonNullElse(terms.getHealth(), health);
        }
        String id = event.getActor();
        if (id != null && event.getType() == EventType.ActorSpawned && actors.size() < MOST_ACTORS) {
            actors.computeIfAbsent(id, key -> new ActorTracks(key, event, tracks));
        }
        ActorTracks actor = actors.get(id);
        if (actor != null) {
            int known = actor.lines.size();
            actor.add(event, endMicros);
            // In a recorded match an attribute exists from its first value, which may come long after the spawn.
            if (actor.lines.size() > known) {
                attributes.addAll(actor.lines.keySet());
            }
        }
        ActorTracks source = actors.get(event.getSource());
        if (source != null && !source.id.equals(id)) {
            source.events++;
        }
        marks.add(event, endMicros, actor != null && actor.played());
        tracks.keepWithinBudget(endMicros);
    }

    /** About how much heap it takes, for a cache to weigh it by. */
    public synchronized long weightBytes() {
        return tracks.weightBytes() + (long) actors.size() * ACTOR_BYTES;
    }

    /** Actors and attributes that the fight has not had are left out: an open match may yet bring them. */
    public synchronized Timeline window(Window window) {
        long from = Math.min(Objects.requireNonNullElse(window.fromMicros(), 0L), Limits.MAX_MICROS);
        long to = Math.max(from, Math.min(Objects.requireNonNullElse(window.toMicros(), endMicros), endMicros));
        List<Participant> listed = actors.values().stream()
                .map(ActorTracks::participant)
                .sorted(PLAYERS_THEN_BUSIEST)
                .limit(LISTED_ACTORS)
                .toList();
        Stream<String> asked = window.actors().isEmpty()
                ? listed.stream().limit(SHOWN_ACTORS).map(Participant::actor)
                : window.actors().stream().distinct();
        List<ActorTracks> shown =
                asked.map(actors::get).filter(Objects::nonNull).toList();
        List<String> shownAttributes = shownAttributes(window.attributes());
        Drawing drawing = new Drawing(shown, from, to, window.pixels());
        Drawing.Lanes lanes = drawing.lanes(window.skippedLanes());
        Bounded<Mark> marked = marks.within(from, to, window.pixels());
        Timeline.Omitted omitted = new Timeline.Omitted(
                lanes.omitted(),
                actors.size() - listed.size(),
                marked.truncated(),
                tracks.full() || actors.size() == MOST_ACTORS);
        return new Timeline(
                match,
                lastSeq,
                endMicros,
                ended,
                from,
                to,
                tracks.grainMicros(),
                omitted.any(),
                listed,
                List.copyOf(attributes),
                shown.stream().map(actor -> actor.id).toList(),
                shownAttributes,
                drawing.lines(shownAttributes),
                lanes.given(),
                marked.items(),
                omitted,
                null);
    }

    private List<String> shownAttributes(List<String> asked) {
        if (!asked.isEmpty()) {
            return spelled(asked);
        }
        List<String> usual = spelled(vital.isEmpty() ? health : vital);
        return usual.isEmpty()
                ? attributes.stream().limit(1).toList()
                : usual.stream().limit(2).toList();
    }

    private List<String> spelled(List<String> names) {
        return names.stream()
                .flatMap(name -> attributes.stream().filter(name::equalsIgnoreCase))
                .distinct()
                .toList();
    }
}
