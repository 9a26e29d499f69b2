package effectledger.replay.verify;

import effectledger.engine.Actor;
import effectledger.engine.MatchState;
import effectledger.replay.Difference;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.avro.generic.IndexedRecord;

/** See {@link Witness#projection}. */
record ProjectionWitness<R extends IndexedRecord>(
        String name, Map<String, R> published, ToLongFunction<R> seq, Function<Actor, R> project) implements Witness {
    @Override
    public Optional<Fault> atEnd(MatchState state) {
        TreeSet<String> ids = new TreeSet<>(published.keySet());
        state.actors().forEach(actor -> ids.add(actor.id()));
        return ids.stream().flatMap(id -> check(id, state).stream()).findFirst();
    }

    private Optional<Fault> check(String id, MatchState state) {
        Actor actor = state.actor(id);
        R found = published.get(id);
        // An open match goes on while it is read: its actors may since have changed, come or gone.
        if (!state.ended() && (found == null || seq.applyAsLong(found) > state.seq())) {
            return Optional.empty();
        }
        if (actor == null || found == null) {
            String message = actor == null
                    ? "%s holds %s, who is not in the match.".formatted(name, id)
                    : "%s lacks %s.".formatted(name, id);
            return Optional.of(new Fault(name, state.seq(), id, null, null, null, message));
        }
        return Difference.between(project.apply(actor), found)
                .map(difference -> Fault.of(name, actor.seq(), id, name + " is not what the events give", difference));
    }
}
