package effectledger.engine.recording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Limits;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.ShortLists;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Event;
import effectledger.schemas.Write;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one command's {@code changes} and {@code writes} say of one actor, before any of it is folded. */
final class ActorResult {
    final String id;
    /** Null while it is being spawned. */
    final @Nullable FoldedActor actor;

    private final Map<String, AttributeValue> values = new LinkedHashMap<>();
    private List<Write> writes = List.of();
    private List<String> gained = List.of();

    ActorResult(String id, @Nullable FoldedActor actor) {
        this.id = id;
        this.actor = actor;
    }

    boolean has(String attribute) {
        return values.containsKey(attribute) || had(attribute);
    }

    boolean hasRoomForAnAttribute() {
        return (actor == null ? 0 : actor.attributeCount()) + gained.size() < Limits.ATTRIBUTES;
    }

    /** With no Base known, the first Current stands for it. */
    void change(String attribute, @Nullable Float base, @Nullable Float current) {
        AttributeValue earlier = values.get(attribute);
        float newBase;
        if (base != null) {
            newBase = base;
        } else if (earlier != null) {
            newBase = earlier.getBase();
        } else {
            newBase = actor != null && actor.has(attribute) ? actor.base(attribute) : requireNonNull(current);
        }
        if (!has(attribute)) {
            gained = ShortLists.plus(gained, attribute);
        }
        // Adding zero turns -0 into 0.
        values.put(attribute, new AttributeValue(attribute, newBase + 0f, requireNonNullElse(current, newBase) + 0f));
    }

    void write(Write write) {
        writes = ShortLists.plus(writes, write);
    }

    /** The bytes that its new attributes add to the actor. */
    int growthBytes() {
        return gained.isEmpty() ? 0 : StoredSizes.numbered(gained);
    }

    /** The values of an attribute that the actor already had, if the command gives them. */
    @Nullable
    AttributeValue movedValue(String attribute) {
        return had(attribute) ? values.get(attribute) : null;
    }

    /** As in any match, an event lists only the values that it moves. */
    void putOn(Event event) {
        List<AttributeValue> changes = List.of();
        for (AttributeValue value : values.values()) {
            changes = differs(value) ? ShortLists.plus(changes, value) : changes;
        }
        event.setChanges(changes);
        event.setWrites(writes);
    }

    private boolean had(String attribute) {
        return actor != null && actor.has(attribute);
    }

    private boolean differs(AttributeValue value) {
        String attribute = value.getAttribute();
        return actor == null
                || !actor.has(attribute)
                || actor.base(attribute) != value.getBase()
                || actor.current(attribute) != value.getCurrent();
    }
}
