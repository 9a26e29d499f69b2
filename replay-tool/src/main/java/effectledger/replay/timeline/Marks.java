package effectledger.replay.timeline;

import effectledger.engine.Conventions;
import effectledger.replay.timeline.Timeline.Mark;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fight's deaths, findings and refusals. */
final class Marks {
    /** Of each group, so that a flood of refusals hides no death, and a flood of pets' deaths no player's. */
    private static final int MOST = 1_000;

    private enum Group {
        PLAYER_DEATH("death"),
        OTHER_DEATH("death"),
        FINDING("finding"),
        REFUSAL("refusal");

        final String kind;

        Group(String kind) {
            this.kind = kind;
        }
    }

    private record Key(Group group, @Nullable String actor, String label) {}

    private final Map<Key, OccurrenceTrack> byKey = new LinkedHashMap<>();
    private final Tracks tracks;

    Marks(Tracks tracks) {
        this.tracks = tracks;
    }

    void add(Event event, long tMicros, boolean ofPlayer) {
        if (event.getType() == EventType.Finding) {
            add(Group.FINDING, event.getKind(), event, tMicros);
        } else if (event.getType() == EventType.Refused) {
            add(Group.REFUSAL, event.getReason(), event, tMicros);
        } else if (Conventions.isDeath(event)) {
            add(ofPlayer ? Group.PLAYER_DEATH : Group.OTHER_DEATH, event.getSignal(), event, tMicros);
        }
    }

    /** Merges those of one actor and label over ever wider buckets, until few enough are left. */
    Bounded<Mark> within(long fromMicros, long toMicros, int pixels) {
        List<Mark> marks = new ArrayList<>();
        boolean truncated = false;
        for (Group group : Group.values()) {
            int parts = pixels;
            List<Mark> found = firstOf(group, Buckets.of(fromMicros, toMicros, parts));
            while (found.size() > MOST && parts > 1) {
                parts /= 2;
                found = firstOf(group, Buckets.of(fromMicros, toMicros, parts));
            }
            truncated |= found.size() > MOST;
            marks.addAll(found.subList(0, Math.min(MOST, found.size())));
        }
        marks.sort(Comparator.comparingLong(Mark::seq));
        return new Bounded<>(marks, truncated);
    }

    /** Stops once there are too many. */
    private List<Mark> firstOf(Group group, Buckets buckets) {
        List<Mark> marks = new ArrayList<>();
        byKey.forEach((key, track) -> {
            if (key.group() == group && marks.size() <= MOST) {
                track.ticks(buckets)
                        .forEach(tick -> marks.add(new Mark(
                                group.kind, tick.tMicros(), tick.seq(), key.actor(), key.label(), tick.count())));
            }
        });
        return marks;
    }

    private void add(Group group, @Nullable String label, Event event, long tMicros) {
        Key key = new Key(group, event.getActor(), Objects.requireNonNullElse(label, group.kind));
        OccurrenceTrack track = tracks.open(byKey, key, OccurrenceTrack::new);
        if (track != null) {
            track.add(tMicros, event.getSeq(), 1);
        }
    }
}
