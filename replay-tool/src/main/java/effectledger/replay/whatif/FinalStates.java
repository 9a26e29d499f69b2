package effectledger.replay.whatif;

import effectledger.engine.Actor;
import effectledger.engine.MatchState;
import effectledger.replay.whatif.Outcome.FinalDifference;
import effectledger.schemas.AttributeValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares what two states mean. Instance numbers and event numbers shift with any change, and are left aside. */
final class FinalStates {
    private record Reading(float value, @Nullable Float base) {}

    private static final Reading NONE = new Reading(0, null);

    private FinalStates() {}

    static List<FinalDifference> compare(MatchState before, MatchState after) {
        SortedSet<String> ids = new TreeSet<>();
        before.actors().forEach(actor -> ids.add(actor.id()));
        after.actors().forEach(actor -> ids.add(actor.id()));
        List<FinalDifference> differences = new ArrayList<>();
        for (String id : ids) {
            Actor was = before.actor(id);
            Actor is = after.actor(id);
            if (was == null || is == null) {
                differences.add(new FinalDifference(
                        id, "presence", id, was == null ? 0f : 1f, is == null ? 0f : 1f, null, null));
            } else {
                differences.addAll(compare(was, is, "attribute", FinalStates::attributes, null));
                differences.addAll(compare(was, is, "effect", FinalStates::stacks, NONE));
                differences.addAll(compare(was, is, "tag", FinalStates::tags, NONE));
            }
        }
        return differences;
    }

    private static List<FinalDifference> compare(
            Actor was, Actor is, String what, Function<Actor, Map<String, Reading>> read, @Nullable Reading absent) {
        Map<String, Reading> before = read.apply(was);
        Map<String, Reading> after = read.apply(is);
        Map<String, Reading> names = byName();
        names.putAll(before);
        names.putAll(after);
        List<FinalDifference> differences = new ArrayList<>();
        for (String name : names.keySet()) {
            Reading old = before.getOrDefault(name, absent);
            Reading now = after.getOrDefault(name, absent);
            if (!Objects.equals(old, now)) {
                differences.add(new FinalDifference(
                        was.id(),
                        what,
                        name,
                        old == null ? null : old.value(),
                        now == null ? null : now.value(),
                        old == null ? null : old.base(),
                        now == null ? null : now.base()));
            }
        }
        return differences;
    }

    private static Map<String, Reading> attributes(Actor actor) {
        Map<String, Reading> readings = byName();
        for (AttributeValue value : actor.attributes()) {
            readings.put(value.getAttribute(), new Reading(value.getCurrent(), value.getBase()));
        }
        return readings;
    }

    private static Map<String, Reading> stacks(Actor actor) {
        Map<String, Reading> readings = byName();
        actor.instances()
                .forEach(instance -> readings.merge(
                        instance.effect(),
                        new Reading(instance.stacks(), null),
                        (one, other) -> new Reading(one.value() + other.value(), null)));
        return readings;
    }

    private static Map<String, Reading> tags(Actor actor) {
        Map<String, Reading> readings = byName();
        actor.tags().forEach(tag -> readings.put(tag.getTag(), new Reading(tag.getCount(), null)));
        return readings;
    }

    private static Map<String, Reading> byName() {
        return new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    }
}
