package effectledger.engine;

import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.InstanceList;
import effectledger.schemas.ActorState;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.TagCount;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A living actor, as folding has left it. It is a live view, which only the fold changes. Attributes are asked for by
 * their declared spelling.
 */
public final class Actor {
    final FoldedActor folded;
    private final List<Instance> instances;

    private Actor(FoldedActor folded) {
        this.folded = folded;
        instances = new InstanceViews(folded.instances);
    }

    /** The same object each time. */
    static Actor of(FoldedActor folded) {
        if (folded.view == null) {
            folded.view = new Actor(folded);
        }
        return (Actor) folded.view;
    }

    /** Its id in the match. */
    public String id() {
        return folded.id();
    }

    /** Its id across matches. */
    public @Nullable String player() {
        return folded.player();
    }

    /** Whether it has a player who was erased. It then has no {@link #player}. */
    public boolean erased() {
        return folded.erased();
    }

    /** Its archetype, as declared. */
    public @Nullable String archetype() {
        return folded.archetype();
    }

    /** The {@code meta} of its spawn. */
    public Map<String, String> meta() {
        return folded.meta();
    }

    /** The last event that changed it. */
    public long seq() {
        return folded.seq();
    }

    /** The time of that event. */
    public long tMicros() {
        return folded.tMicros();
    }

    /** Whether it has the attribute. */
    public boolean has(String attribute) {
        return folded.has(attribute);
    }

    /** The attribute's Base; 0 if it lacks it. */
    public float base(String attribute) {
        return folded.base(attribute);
    }

    /** The attribute's published Current; 0 if it lacks it. */
    public float current(String attribute) {
        return folded.current(attribute);
    }

    /** A copy of its attributes, in declared order. */
    public List<AttributeValue> attributes() {
        return folded.attributes();
    }

    /** Its instances, oldest first. */
    public List<Instance> instances() {
        return instances;
    }

    /** Its instance of that number, if it has not ended. */
    public @Nullable Instance instance(long number) {
        FoldedInstance instance = folded.instance(number);
        return instance == null ? null : Instance.of(instance);
    }

    /** Its tags as they are held, loose and granted, without their parents, by name. Do not change them. */
    public List<TagCount> tags() {
        return folded.tags();
    }

    /** How often it has the tag, itself or through children, in any letter case. */
    public int tagCount(String tag) {
        return folded.tagCount(tag);
    }

    /** About how many bytes it takes when stored; never fewer. */
    public int weightBytes() {
        return folded.weightBytes();
    }

    /** All of it, as it is stored. */
    public ActorState toState() {
        return folded.toState();
    }

    private static final class InstanceViews extends AbstractList<Instance> implements RandomAccess {
        private final InstanceList folded;

        InstanceViews(InstanceList folded) {
            this.folded = folded;
        }

        @Override
        public Instance get(int position) {
            return Instance.of(folded.get(position));
        }

        @Override
        public int size() {
            return folded.size();
        }
    }
}
