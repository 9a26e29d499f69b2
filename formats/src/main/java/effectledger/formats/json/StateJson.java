package effectledger.formats.json;

import effectledger.engine.Actor;
import effectledger.engine.Instance;
import effectledger.engine.MatchState;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.MatchHeader;
import effectledger.schemas.Spec;
import java.util.Collection;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The state of a match as JSON. */
public final class StateJson {
    private StateJson() {}

    /** A match that has started, with all of its actors. */
    public static ObjectNode of(MatchState state) {
        return of(state, state.actors());
    }

    /** The same, with only these of its actors. */
    public static ObjectNode of(MatchState state, Collection<Actor> actors) {
        MatchHeader header = state.header();
        ObjectNode json = Json.MAPPER.createObjectNode().put("match", header.getMatch());
        json.set("t", Json.seconds(header.getTMicros()));
        json.put("seq", header.getSeq());
        json.set("hash", RecordJson.value(header.getHash()));
        json.put("ended", header.getEnded());
        json.set("terms", RecordJson.of(header.getTerms()));
        ObjectNode byId = json.putObject("actors");
        actors.forEach(actor -> byId.set(actor.id(), of(actor)));
        return json;
    }

    /** One actor. Its tags are those that it holds, without their parents. */
    public static ObjectNode of(Actor actor) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        json.put("player", actor.player()).put("archetype", actor.archetype());
        json.set("meta", RecordJson.value(actor.meta()));
        ObjectNode attributes = json.putObject("attributes");
        for (AttributeValue value : actor.attributes()) {
            attributes
                    .putObject(value.getAttribute())
                    .set("base", Json.number(value.getBase()))
                    .set("current", Json.number(value.getCurrent()));
        }
        ObjectNode tags = json.putObject("tags");
        actor.tags().forEach(held -> tags.put(held.getTag(), held.getCount()));
        ArrayNode effects = json.putArray("effects");
        actor.instances().forEach(instance -> effects.add(of(instance)));
        return json;
    }

    private static ObjectNode of(Instance instance) {
        Spec spec = instance.application().getSpec();
        InstanceStatus status = instance.status();
        Long endsAtMicros = status.getEndsAtMicros();
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("instance", instance.number())
                .put("effect", spec.getEffect())
                .put("source", spec.getSource())
                .put("stacks", status.getStacks())
                .put("endsAt", endsAtMicros == null ? null : Seconds.of(endsAtMicros))
                .put("inhibited", status.getInhibited())
                .put("appliedSeq", instance.appliedSeq())
                .set("level", Json.number(spec.getLevel()));
        if (instance.application().getHandle() != null) {
            json.put("handle", instance.application().getHandle());
        }
        if (status.getNextTickMicros() != null && !status.getInhibited()) {
            json.set("nextTick", Json.seconds(status.getNextTickMicros()));
        }
        if (status.getPool() != null) {
            json.set("pool", RecordJson.value(status.getPool()));
        }
        return json;
    }
}
