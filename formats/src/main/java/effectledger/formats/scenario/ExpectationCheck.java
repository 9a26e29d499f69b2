package effectledger.formats.scenario;

import effectledger.engine.Actor;
import effectledger.engine.Instance;
import effectledger.engine.MatchState;
import effectledger.formats.json.Json;
import effectledger.formats.json.Seconds;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares expectations with a running match. Each answer is what was found instead, or empty if they agree. */
final class ExpectationCheck {
    private final MatchState state;
    private final EventCounts counts = new EventCounts();
    private final HitTotals hits = new HitTotals();
    private final Set<String> everSpawned = new HashSet<>();

    ExpectationCheck(MatchState state) {
        this.state = state;
    }

    void note(Event event) {
        counts.add(event);
        hits.add(event);
        if (event.getType() == EventType.ActorSpawned) {
            everSpawned.add(event.getActor());
        }
    }

    Optional<String> difference(Expectation expected) {
        String id = expected.actor();
        if (id != null && !everSpawned.contains(id)) {
            return Optional.of("no such actor was spawned");
        }
        Actor actor = id == null ? null : state.actor(id);
        return switch (expected.measure()) {
            case EXECUTIONS, SIGNALS, CUES, FINDINGS -> count(expected, counts.count(expected));
            case TAKEN -> value(expected, hits.total(Objects.requireNonNull(id), expected.subject()));
            default -> actor == null ? Optional.of("the actor has despawned") : difference(expected, actor);
        };
    }

    private Optional<String> difference(Expectation expected, Actor actor) {
        return switch (expected.measure()) {
            case TAGS -> count(expected, actor.tagCount(expected.subject()));
            case STACKS ->
                count(
                        expected,
                        instances(expected, actor).mapToLong(Instance::stacks).sum());
            case REMAINING -> remaining(expected, actor);
            default -> attribute(expected, actor);
        };
    }

    private static Optional<String> attribute(Expectation expected, Actor actor) {
        for (AttributeValue value : actor.attributes()) {
            if (value.getAttribute().equalsIgnoreCase(expected.subject())) {
                return value(expected, expected.measure() == Measure.BASE ? value.getBase() : value.getCurrent());
            }
        }
        return Optional.of("the actor lacks that attribute");
    }

    private static Optional<String> value(Expectation expected, float actual) {
        // By way of text, as a rules file's numbers are read: BigDecimal.floatValue can round twice.
        boolean same = actual == Float.parseFloat(expected.value().toString());
        return unless(same || isWithin(expected, new BigDecimal(actual)), Json.text(actual));
    }

    private Optional<String> remaining(Expectation expected, Actor actor) {
        Optional<Instance> oldest = instances(expected, actor).findFirst();
        if (oldest.isEmpty()) {
            return Optional.of("the effect is not active");
        }
        Long endsAtMicros = oldest.get().status().getEndsAtMicros();
        if (endsAtMicros == null) {
            return Optional.of("the effect has no end");
        }
        BigDecimal seconds = Seconds.of(endsAtMicros - state.clockMicros());
        return unless(isWithin(expected, seconds), seconds.toPlainString());
    }

    private static Optional<String> count(Expectation expected, long actual) {
        return unless(expected.value().compareTo(BigDecimal.valueOf(actual)) == 0, Long.toString(actual));
    }

    private static Stream<Instance> instances(Expectation expected, Actor actor) {
        return actor.instances().stream().filter(instance -> instance.effect().equalsIgnoreCase(expected.subject()));
    }

    private static boolean isWithin(Expectation expected, BigDecimal actual) {
        return actual.subtract(expected.value()).abs().compareTo(expected.within()) <= 0;
    }

    private static Optional<String> unless(boolean agrees, String actual) {
        return agrees ? Optional.empty() : Optional.of("it is " + actual);
    }
}
