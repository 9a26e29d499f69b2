package effectledger.projections.attributes;

import effectledger.engine.Actor;
import effectledger.engine.Conventions;
import effectledger.engine.Instance;
import effectledger.projections.api.ProjectionOutput;
import effectledger.schemas.ActiveEffect;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Presence;
import effectledger.schemas.kafka.ActorKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes and sends the records of {@code attributes}. */
public final class ActorRecords {
    private final ProjectionOutput<ActorAttributes> out;

    ActorRecords(ProjectionOutput<ActorAttributes> out) {
        this.out = out;
    }

    /** An actor as the topic shows it. {@code matchMeta} is that of the match's start. */
    public static ActorAttributes of(String match, Map<String, String> matchMeta, Actor actor, Presence presence) {
        List<ActiveEffect> effects = new ArrayList<>(actor.instances().size());
        for (Instance instance : actor.instances()) {
            effects.add(new ActiveEffect(
                    instance.number(),
                    instance.effect(),
                    instance.source(),
                    instance.stacks(),
                    instance.endsAtMicros(),
                    instance.inhibited()));
        }
        return new ActorAttributes(
                match,
                actor.id(),
                actor.player(),
                actor.archetype(),
                presence,
                actor.seq(),
                actor.tMicros(),
                actor.attributes(),
                actor.tags(),
                effects,
                actor.meta().get(Conventions.NAME_KEY),
                actor.meta().get(Conventions.TEAM_KEY),
                matchMeta.get(Conventions.MAP_KEY));
    }

    void send(ActorAttributes actor) {
        out.send(new ActorKey(actor.getMatch(), actor.getActor()).encode(), actor, System.currentTimeMillis());
    }

    /** Publishes an actor's last values until their tombstone is due, which in a rebuild it may be already. */
    void sendLast(ActorAttributes last, long leftAt) {
        if (out.bookClearing(last.getMatch(), last.getActor(), leftAt)) {
            send(last);
        } else {
            clear(last.getMatch(), last.getActor());
        }
    }

    void clear(String match, String actor) {
        out.clear(new ActorKey(match, actor).encode());
    }
}
