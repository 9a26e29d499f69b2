package effectledger.projections.attributes;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Actor;
import effectledger.engine.MatchState;
import effectledger.projections.api.ProjectedMatch;
import effectledger.projections.api.Projector;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Presence;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The actors of one match that have changed or left since they were last published. */
final class ChangedActors implements Projector {
    private record Departure(ActorAttributes last, long at) {}

    private final ProjectedMatch match;
    private final ActorRecords records;
    private Set<String> changed = new LinkedHashSet<>();
    private Map<String, Departure> departures = new HashMap<>();
    private @Nullable Map<String, String> matchMeta;

    ChangedActors(ProjectedMatch match, ActorRecords records) {
        this.match = match;
        this.records = records;
    }

    @Override
    public void event(Event event, long arrivedAt) {
        String id = event.getActor();
        Actor actor = id == null ? null : match.state().actor(id);
        if (actor != null && actor.seq() == event.getSeq()) {
            changed.add(actor.id());
            departures.remove(id);
        } else if (event.getType() == EventType.ActorDespawned) {
            changed.remove(id);
            Actor leaving = match.leaving();
            if (leaving != null) {
                ActorAttributes last = recordOf(leaving, Presence.despawned);
                last.setSeq(event.getSeq());
                last.setTMicros(event.getTMicros());
                departures.put(leaving.id(), new Departure(last, arrivedAt));
            }
        }
    }

    @Override
    public void commit(long at) {
        publishEarly();
        MatchState state = match.state();
        if (state.ended()) {
            for (Actor actor : state.actors()) {
                records.sendLast(recordOf(actor, Presence.matchEnded), at);
            }
        } else {
            for (String id : changed) {
                records.send(recordOf(requireNonNull(state.actor(id)), Presence.present));
            }
        }
        // Cleared ones would keep the tables of their busiest commit.
        changed = new LinkedHashSet<>();
        departures = new HashMap<>();
    }

    @Override
    public void commitWhatCannotWait(long at) {
        publishEarly();
    }

    @Override
    public void owe(Event event) {
        String id = event.getActor();
        if (id != null && match.state().actor(id) != null) {
            changed.add(id);
        } else {
            changed.remove(id);
        }
    }

    @Override
    public void publishEarly() {
        departures.values().forEach(departure -> records.sendLast(departure.last(), departure.at()));
        departures.clear();
    }

    private ActorAttributes recordOf(Actor actor, Presence presence) {
        if (matchMeta == null) {
            matchMeta = match.state().header().getMeta();
        }
        return ActorRecords.of(match.id(), matchMeta, actor, presence);
    }
}
