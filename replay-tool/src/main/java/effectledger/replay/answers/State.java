package effectledger.replay.answers;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import effectledger.engine.Actor;
import effectledger.engine.Chain;
import effectledger.engine.Instance;
import effectledger.engine.MatchState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Spec;
import effectledger.schemas.Terms;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A match after one event.
 *
 * @param actors the living, by id
 */
public record State(
        String match, long tMicros, long seq, String hash, boolean ended, Terms terms, Map<String, Living> actors) {

    /** One actor. Its tags are those that it holds, without their parents. */
    public record Living(
            @Nullable String player,
            @Nullable String archetype,
            Map<String, String> meta,
            Map<String, Value> attributes,
            Map<String, Integer> tags,
            List<Active> effects,
            @JsonInclude(Include.NON_DEFAULT) boolean erased) {
        static Living of(Actor actor) {
            Map<String, Value> attributes = new LinkedHashMap<>();
            actor.attributes()
                    .forEach(value ->
                            attributes.put(value.getAttribute(), new Value(value.getBase(), value.getCurrent())));
            Map<String, Integer> tags = new LinkedHashMap<>();
            actor.tags().forEach(held -> tags.put(held.getTag(), held.getCount()));
            return new Living(
                    actor.player(),
                    actor.archetype(),
                    new TreeMap<>(actor.meta()),
                    attributes,
                    tags,
                    actor.instances().stream().map(Active::of).toList(),
                    actor.erased());
        }
    }

    public record Value(float base, float current) {}

    /** An instance of a lasting effect. While it is inhibited it has no next tick. */
    public record Active(
            long instance,
            String effect,
            @Nullable String source,
            int stacks,
            @Nullable Long endsAtMicros,
            boolean inhibited,
            long appliedSeq,
            float level,
            @JsonInclude(Include.NON_NULL) @Nullable String handle,
            @JsonInclude(Include.NON_NULL) @Nullable Long nextTickMicros,
            @JsonInclude(Include.NON_NULL) @Nullable Float pool) {
        static Active of(Instance instance) {
            Spec spec = instance.application().getSpec();
            InstanceStatus status = instance.status();
            return new Active(
                    instance.number(),
                    spec.getEffect(),
                    spec.getSource(),
                    status.getStacks(),
                    status.getEndsAtMicros(),
                    status.getInhibited(),
                    instance.appliedSeq(),
                    spec.getLevel(),
                    instance.application().getHandle(),
                    status.getInhibited() ? null : status.getNextTickMicros(),
                    status.getPool());
        }
    }

    /** A match that has started, at its own clock and with all of its actors. */
    public static State of(MatchState state) {
        return of(state, state.clockMicros(), state.actors());
    }

    static State of(MatchState state, long tMicros, Collection<Actor> actors) {
        Map<String, Living> byId = new LinkedHashMap<>();
        actors.forEach(actor -> byId.put(actor.id(), Living.of(actor)));
        return new State(
                state.match(), tMicros, state.seq(), Chain.hex(state.hash()), state.ended(), state.terms(), byId);
    }
}
