package effectledger.replay.timeline;

import static java.util.stream.Collectors.toSet;

import effectledger.replay.timeline.Timeline.Lane;
import effectledger.replay.timeline.Timeline.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The lines and lanes of some actors in one window. The more there are, the coarser each is drawn. */
record Drawing(List<ActorTracks> actors, long fromMicros, long toMicros, int pixels) {
    private static final int LINE_BUCKETS = 40_000;
    private static final int LANE_BUCKETS = 20_000;
    private static final int MOST_LANES = 400;

    /** @param omitted by actor, for those that have more */
    record Lanes(List<Lane> given, Map<String, Integer> omitted) {}

    List<Line> lines(List<String> attributes) {
        Buckets buckets = share(LINE_BUCKETS, actors.size() * attributes.size());
        List<Line> lines = new ArrayList<>();
        for (ActorTracks actor : actors) {
            for (String attribute : attributes) {
                StepTrack steps = actor.lines.get(attribute);
                if (steps != null) {
                    lines.add(steps.line(actor.id, attribute, buckets));
                }
            }
        }
        return lines;
    }

    /** What killed an actor comes first. Then come lasting effects and then instant ones, each in order of appearance. */
    Lanes lanes(long skipped) {
        int mostEach = MOST_LANES / Math.max(1, actors.size());
        Map<ActorTracks, List<String>> kept = new LinkedHashMap<>();
        Map<String, Integer> omitted = new LinkedHashMap<>();
        for (ActorTracks actor : actors) {
            List<String> seen = effectsSeen(actor);
            Set<String> chosen =
                    byClaimToRoom(actor, seen).skip(skipped).limit(mostEach).collect(toSet());
            kept.put(actor, seen.stream().filter(chosen::contains).toList());
            if (chosen.size() < seen.size()) {
                omitted.put(actor.id, seen.size() - chosen.size());
            }
        }
        Buckets buckets =
                share(LANE_BUCKETS, kept.values().stream().mapToInt(List::size).sum());
        List<Lane> lanes = new ArrayList<>();
        kept.forEach((actor, effects) -> effects.forEach(effect -> lanes.add(lane(actor, effect, buckets))));
        return new Lanes(lanes, omitted);
    }

    /** After what killed it, lasting and instant effects take turns, so that neither kind crowds the other out. */
    private static Stream<String> byClaimToRoom(ActorTracks actor, List<String> effects) {
        Map<String, Integer> turns = new HashMap<>();
        int lasting = 0;
        int instant = 0;
        for (String effect : effects) {
            turns.put(
                    effect,
                    actor.killedBy.contains(effect) ? -1 : actor.stacks.containsKey(effect) ? lasting++ : instant++);
        }
        return effects.stream().sorted(Comparator.comparing(effect -> turns.getOrDefault(effect, 0)));
    }

    private List<String> effectsSeen(ActorTracks actor) {
        Set<String> effects = new LinkedHashSet<>(actor.stacks.keySet());
        effects.addAll(actor.executions.keySet());
        Buckets whole = Buckets.of(fromMicros, toMicros, 1);
        return effects.stream()
                .map(effect -> lane(actor, effect, whole))
                .filter(lane -> !lane.spans().isEmpty() || !lane.ticks().isEmpty())
                .map(Lane::effect)
                .sorted(Comparator.comparing(effect -> !actor.killedBy.contains(effect)))
                .toList();
    }

    private static Lane lane(ActorTracks actor, String effect, Buckets buckets) {
        StepTrack stacks = actor.stacks.get(effect);
        OccurrenceTrack executions = actor.executions.get(effect);
        return new Lane(
                actor.id,
                effect,
                stacks == null ? List.of() : stacks.spans(buckets),
                executions == null ? List.of() : executions.ticks(buckets));
    }

    private Buckets share(int budget, int among) {
        return Buckets.of(fromMicros, toMicros, Math.min(pixels, budget / Math.max(1, among)));
    }
}
