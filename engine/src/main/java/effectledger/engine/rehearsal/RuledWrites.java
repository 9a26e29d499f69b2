package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Hit;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.explain.HitWorking;
import effectledger.engine.journal.Draws;
import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Execution;
import effectledger.engine.rules.ExecutionResult;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.values.ApplicationScope;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the rules execute in a rehearsal, for each attribute of each actor, and how sure of it they are. */
public final class RuledWrites implements Consumer<HitWorking> {
    /** One attribute of one actor. */
    public record Place(String actor, Attribute attribute) {
        // Every command looks dozens up, and a record's own methods are slow.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place place && attribute.equals(place.attribute) && actor.equals(place.actor);
        }

        @Override
        public int hashCode() {
            return 31 * actor.hashCode() + attribute.position;
        }
    }

    /** The writes to one place. */
    public static final class Writes {
        /** Its Base before them. */
        public final float base;

        public final List<Hit.Output> each = new ArrayList<>();
        /** Those of them that rest on no draw that was not sent. */
        public final List<Hit.Output> certain = new ArrayList<>();

        private Range net = Range.ZERO;
        private boolean drawn;
        private boolean unknown;

        private Writes(float base) {
            this.base = base;
        }

        /** How far they move Base, before any clamp. */
        public Range net() {
            return net;
        }

        /** Whether they rest on draws that were not sent, so that {@code each} is only an example. */
        public boolean drawn() {
            return drawn;
        }

        public boolean unknown() {
            return unknown;
        }
    }

    /** In the order of their execution. */
    public final List<Hit.Output> all = new ArrayList<>();

    public final Map<Place, Writes> byPlace = new LinkedHashMap<>();

    private final MatchInPlay match;
    private final List<Double> rolls;
    private final boolean thorough;
    private boolean anythingMayBeWritten;
    private boolean drawn;

    RuledWrites(MatchInPlay match, List<Double> rolls, boolean thorough) {
        this.match = match;
        this.rolls = rolls;
        this.thorough = thorough;
    }

    /** How far some writes move a Base. A meta attribute takes each of them on 0. */
    public static double net(Attribute attribute, float base, List<Hit.Output> writes) {
        double net = 0;
        for (Hit.Output write : writes) {
            float before = attribute.isMeta() ? 0 : (float) (base + net);
            boolean adds = write.op() == Op.AddBase || write.op() == Op.AddFinal;
            net += adds ? write.magnitude() : Arithmetic.execute(write.op(), before, write.magnitude()) - before;
        }
        return net;
    }

    /** Whether one of its executions is game code. */
    public boolean anythingMayBeWritten() {
        return anythingMayBeWritten;
    }

    public boolean drawn() {
        return drawn;
    }

    /** Whether the rules give one result, and know it. */
    public boolean exact() {
        return !anythingMayBeWritten && !drawn && byPlace.values().stream().noneMatch(Writes::unknown);
    }

    /** For a rehearsal that read something which the record does not hold. */
    public void markUnknown() {
        anythingMayBeWritten = true;
    }

    @Override
    public void accept(HitWorking working) {
        ApplicationScope scope = working.scope;
        anythingMayBeWritten |= readsWhatIsUncertain(working.execution);
        if (working.execution.isReported()) {
            anythingMayBeWritten |= working.execution.name() != null;
            scope.effect.executed.stream()
                    .filter(Modifier::isReported)
                    .forEach(modifier -> at(new Place(scope.target.id(), modifier.attribute)).unknown = true);
        }
        Map<Place, List<Hit.Output>> outputs = outputs(scope, working.result);
        Map<Place, Range> ranges = ranges(working, outputs);
        ranges.forEach((place, net) -> {
            Writes writes = at(place);
            List<Hit.Output> more = outputs.getOrDefault(place, List.of());
            boolean multiplies = more.stream().anyMatch(write -> write.op() != Op.AddBase);
            // Ranges can be summed only while each step is independent of the Base that the last one left.
            writes.unknown |= writes.drawn && multiplies;
            writes.drawn |= net.least() < net.most() || (drawn && more.size() != 1);
            writes.net = writes.net.plus(net);
            writes.each.addAll(more);
            if (working.trace.draws.stream().allMatch(this::wasSent)) {
                writes.certain.addAll(more);
            }
        });
        outputs.values().forEach(all::addAll);
    }

    private Map<Place, Range> ranges(HitWorking working, Map<Place, List<Hit.Output>> outputs) {
        List<Float> sent = working.trace.draws.stream().takeWhile(this::wasSent).toList();
        Map<Place, Range> ranges = new LinkedHashMap<>();
        if (sent.size() == working.trace.draws.size()) {
            nets(outputs).forEach((place, net) -> ranges.put(place, Range.of(net)));
            return ranges;
        }
        drawn = true;
        Map<Place, Range> found = new DrawSearch<Place>(sent, draws -> {
                    ExecutionResult result = new ExecutionResult();
                    working.execution.calculation().accept(working.scope.with(match.values, draws), result);
                    return nets(outputs(working.scope, result));
                })
                .ranges(thorough);
        anythingMayBeWritten |= found == null;
        return requireNonNullElse(found, ranges);
    }

    private boolean wasSent(float draw) {
        return rolls.stream().anyMatch(roll -> Draws.of(roll) == draw);
    }

    /** An execution sees what the earlier ones wrote, and all that settled after them. */
    private boolean readsWhatIsUncertain(Execution execution) {
        for (Map.Entry<Place, Writes> earlier : byPlace.entrySet()) {
            Attribute written = earlier.getKey().attribute();
            if (earlier.getValue().drawn || earlier.getValue().unknown) {
                List<Attribute> moved = written.isMeta() ? written.passesTo : List.of(written);
                boolean spreads = moved.stream().anyMatch(attribute -> !attribute.isLeaf());
                if (execution.inputsUsed().reads().stream()
                        .anyMatch(read -> !read.snapshot() && (spreads || moved.contains(read.attribute())))) {
                    return true;
                }
            }
        }
        return false;
    }

    private Map<Place, Double> nets(Map<Place, List<Hit.Output>> outputs) {
        Map<Place, Double> nets = new LinkedHashMap<>();
        outputs.forEach((place, writes) -> nets.put(place, net(place.attribute(), baseNow(place), writes)));
        return nets;
    }

    private static Map<Place, List<Hit.Output>> outputs(ApplicationScope scope, ExecutionResult result) {
        Map<Place, List<Hit.Output>> outputs = new LinkedHashMap<>();
        for (ExecutionResult.PendingWrite write : result.outputs) {
            FoldedActor actor = write.to() == Side.target ? scope.target : scope.source();
            if (actor != null && actor.has(write.attribute())) {
                outputs.computeIfAbsent(new Place(actor.id(), write.attribute()), place -> new ArrayList<>())
                        .add(new Hit.Output(write.to(), write.attribute().name, write.op(), write.magnitude()));
            }
        }
        return outputs;
    }

    private Writes at(Place place) {
        return byPlace.computeIfAbsent(place, absent -> new Writes(baseNow(place)));
    }

    private float baseNow(Place place) {
        return match.actor(place.actor()).base(place.attribute());
    }
}
