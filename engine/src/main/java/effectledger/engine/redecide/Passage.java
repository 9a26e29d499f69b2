package effectledger.engine.redecide;

import static java.util.Objects.requireNonNull;

import effectledger.engine.rehearsal.Range;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.Attribute;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.values.Bounds;
import effectledger.schemas.ActorState;
import effectledger.schemas.AttributeValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One actor going through one command in one course.
 *
 * @param was just before it
 * @param now once it is recorded
 * @param settled the values that the rules give it then
 * @param known whether the rules could follow the actor before it, as they cannot between a gap and a {@code sync}
 */
record Passage(Course course, RecordedActor was, ActorState now, Stage settled, boolean known) {
    /** Null if the actor is not there both before and after. */
    static @Nullable Passage of(Scene scene, Stage settled, String id) {
        RecordedActor was = scene.was.get(id);
        FoldedActor now = scene.course.state.actor(id);
        return was == null || now == null
                ? null
                : new Passage(
                        scene.course, was, now.toState(), settled, scene.stage().staged(id) != null);
    }

    @Nullable
    AttributeValue before(String attribute) {
        return find(was.state.getAttributes(), attribute);
    }

    @Nullable
    AttributeValue after(String attribute) {
        return find(now.getAttributes(), attribute);
    }

    /** The attribute, if the rules have it on this actor and can follow the actor. */
    @Nullable
    Attribute declared(String name) {
        Attribute attribute = course.book.attributes.find(name);
        return known
                        && attribute != null
                        && !attribute.isMeta()
                        && settled.staged(was.id) != null
                        && ruled().has(attribute)
                ? attribute
                : null;
    }

    StagedActor staged() {
        return requireNonNull(settled.staged(was.id));
    }

    FoldedActor ruled() {
        return settled.actor(was.id);
    }

    /** The rules' bounds; none for an attribute that they do not have. */
    Range bounds(String name) {
        Attribute attribute = declared(name);
        if (attribute == null || !attribute.clampsBase()) {
            return new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        Bounds bounds = settled.match.values.bounds(ruled(), attribute);
        return new Range(bounds.min(), bounds.max());
    }

    private static @Nullable AttributeValue find(List<AttributeValue> values, String attribute) {
        for (AttributeValue value : values) {
            if (value.getAttribute().equalsIgnoreCase(attribute)) {
                return value;
            }
        }
        return null;
    }
}
