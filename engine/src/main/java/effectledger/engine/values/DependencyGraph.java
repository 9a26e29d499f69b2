package effectledger.engine.values;

import effectledger.engine.Limits;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.FoldedMatch;
import effectledger.engine.state.InstanceList;
import effectledger.schemas.Side;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a change can reach, through bounds and live reads, on any actor. The graph has no loop, because a
 * modifier that would close one is frozen when it is applied.
 */
public final class DependencyGraph {
    public sealed interface Node {}

    /** An attribute from one channel on, with its Current. {@link CompiledRead#BASE} takes in its Base too. */
    record AttributeNode(FoldedActor actor, Attribute attribute, int channel) implements Node {}

    /** One lasting modifier of one instance. */
    public record ModifierNode(FoldedInstance instance, Modifier modifier) implements Node {}

    /** On the stack, it lies under the dependents of the last node on the path. */
    private enum Done implements Node {
        WITH_DEPENDENTS
    }

    private final CompiledRulebook book;
    private final FoldedMatch state;
    private final Heartbeat heartbeat;
    private final @Nullable FoldedInstance candidate;
    private final List<Node> stack = new ArrayList<>();
    private final List<Node> path = new ArrayList<>();
    private final List<Node> finished = new ArrayList<>();
    private final Numbering seen = new Numbering();

    /** A candidate is an instance not yet applied. It stands in for the one with its number, if there is one. */
    public DependencyGraph(MatchValues values, @Nullable FoldedInstance candidate) {
        book = values.book;
        state = values.state;
        heartbeat = values.heartbeat;
        this.candidate = candidate;
    }

    /** The seeds and all that depends on them, each after what it depends on. A chain may be 20,000 actors long. The list holds until the next call. */
    public List<Node> from(List<Node> seeds) {
        if (seeds.isEmpty() || (seeds.size() == 1 && isLeaf(seeds.get(0)))) {
            return seeds;
        }
        clear();
        for (int i = seeds.size() - 1; i >= 0; i--) {
            stack.add(seeds.get(i));
        }
        while (!stack.isEmpty()) {
            Node node = stack.remove(stack.size() - 1);
            if (node == Done.WITH_DEPENDENTS) {
                finished.add(path.remove(path.size() - 1));
            } else if (isNew(node)) {
                enter(node);
            }
        }
        Collections.reverse(finished);
        return finished;
    }

    /** Lets go of the actors that it has reached. */
    void clear() {
        finished.clear();
        seen.clear();
    }

    public static AttributeNode attributeNodeOf(FoldedInstance instance, Modifier modifier) {
        return new AttributeNode(instance.owner, modifier.attribute, modifier.channel);
    }

    /** Whether the modifier is computed again when what it reads moves. Inhibited ones are, to be ready. */
    public static boolean follows(FoldedInstance instance, Modifier modifier) {
        return modifier.isLive() && !instance.isFrozen(modifier.position) && instance.owner.has(modifier.attribute);
    }

    private static boolean isLeaf(Node node) {
        return node instanceof AttributeNode changed && changed.attribute().isLeaf();
    }

    private boolean isNew(Node node) {
        heartbeat.step();
        if (node instanceof AttributeNode changed) {
            return seen.add(changed.actor(), changed.attribute().position * (Limits.CHANNELS + 1) + changed.channel());
        }
        ModifierNode reader = (ModifierNode) node;
        return seen.add(reader.instance(), reader.modifier().position);
    }

    private void enter(Node node) {
        if (isLeaf(node)) {
            finished.add(node);
            return;
        }
        path.add(node);
        stack.add(Done.WITH_DEPENDENTS);
        int first = stack.size();
        if (node instanceof ModifierNode reader) {
            stack.add(attributeNodeOf(reader.instance(), reader.modifier()));
        } else {
            pushDependents((AttributeNode) node);
        }
        // The order of the walk shows in that of the events, and the first dependent must be visited first.
        for (int last = stack.size() - 1; first < last; first++, last--) {
            Collections.swap(stack, first, last);
        }
    }

    private void pushDependents(AttributeNode changed) {
        List<Attribute> bounds = changed.attribute().bounds;
        for (int i = 0; i < bounds.size(); i++) {
            if (changed.actor().has(bounds.get(i))) {
                stack.add(new AttributeNode(changed.actor(), bounds.get(i), CompiledRead.BASE));
            }
        }
        if (!changed.attribute().isFollowed()) {
            return;
        }
        InstanceList own = changed.actor().instances;
        long flag = EffectFlags.follows(changed.attribute());
        for (int at = own.nextWith(flag, 0, book); at >= 0; at = own.nextWith(flag, at + 1, book)) {
            pushUnlessReplaced(changed, own.get(at));
        }
        Collection<FoldedInstance> followers = state.instancesFollowing(changed.actor());
        if (!followers.isEmpty()) {
            for (FoldedInstance follower : followers) {
                pushUnlessReplaced(changed, follower);
            }
        }
        if (candidate != null) {
            pushReaders(changed, candidate);
        }
    }

    private void pushUnlessReplaced(AttributeNode changed, FoldedInstance instance) {
        if (candidate == null || candidate.number() != instance.number()) {
            pushReaders(changed, instance);
        }
    }

    private void pushReaders(AttributeNode changed, FoldedInstance instance) {
        List<Modifier> lasting = instance.effectIn(book).lasting;
        for (int i = 0; i < lasting.size(); i++) {
            Modifier modifier = lasting.get(i);
            if (reads(instance, modifier, changed) && follows(instance, modifier)) {
                stack.add(new ModifierNode(instance, modifier));
            }
        }
    }

    private static boolean reads(FoldedInstance instance, Modifier modifier, AttributeNode changed) {
        for (int i = 0; i < modifier.liveReads.size(); i++) {
            CompiledRead read = modifier.liveReads.get(i);
            if (read.attribute().equals(changed.attribute())
                    && read.lastChannel() >= changed.channel()
                    && isActorRead(instance, read.side(), changed.actor())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isActorRead(FoldedInstance instance, Side side, FoldedActor actor) {
        return side == Side.target
                ? instance.owner.equals(actor)
                : instance.spec().getFollowsSource() && actor.id().equals(instance.source());
    }
}
