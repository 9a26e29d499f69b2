package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;

import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import effectledger.schemas.Use;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Whether the rules can know what a calculation reads. */
public final class Readability {
    private Readability() {}

    /** Whether they know all that the effect may read of one of its actors, live or as a snapshot. */
    public static boolean knowsAll(Stage stage, Effect effect, Side side, String actor) {
        return knows(stage, effect, actor, read -> read.side() == side);
    }

    /** Whether they know all that an application, made earlier, reads at this moment. */
    public static boolean knowsLive(Stage stage, Effect effect, Spec spec, String target) {
        return knows(stage, effect, target, read -> read.side() == Side.target && !read.snapshot())
                && (!spec.getFollowsSource()
                        || knows(
                                stage,
                                effect,
                                spec.getSource(),
                                read -> read.side() == Side.source && !read.snapshot()))
                && !(effect.inputsUsed.countsEffects()
                        && requireNonNull(stage.staged(target)).hasUncountedEffects());
    }

    /** A snapshot is kept for later, when nothing will show whether an overdue instance or a disputed Current counted. */
    public static boolean hasSureSnapshots(StagedActor actor, Effect effect, Side side) {
        return effect.inputsUsed.reads().stream()
                .filter(read -> read.side() == side && read.snapshot())
                .noneMatch(read -> actor.recorded.isUnderAnOverdueInstance(read.attribute())
                        || actor.isDisputed(read.attribute()));
    }

    public static boolean knows(Stage stage, @Nullable String id, CompiledRead read) {
        StagedActor staged = stage.staged(id);
        Attribute attribute = read.attribute();
        if (staged == null || staged.recorded.isUnknown(attribute)) {
            return false;
        }
        if (!stage.actor(staged.recorded.id).givenCurrents().contains(attribute)) {
            // A modifier that does not show in Current may be one that counts only for some readers.
            return read.use() == Use.base || !staged.foreign.contains(attribute);
        }
        // Of a Current that the rules cannot explain, they know the total and nothing of its parts.
        return switch (read.use()) {
            case current -> !read.dependsOnTags();
            case bonus -> !read.dependsOnTags() && attribute.clampsCurrent();
            case base -> !read.snapshot() || attribute.clampsCurrent();
            case channel -> false;
        };
    }

    /** Doubts each attribute that follows, or is bounded by, one that is doubted or cannot be read. */
    static void spreadDoubt(Stage stage) {
        boolean spread = false;
        for (StagedActor staged : stage.all()) {
            spread |= mayCauseDoubt(stage, staged);
        }
        while (spread) {
            spread = false;
            for (StagedActor staged : stage.all()) {
                spread |= spreadWithin(stage, staged);
            }
        }
    }

    private static boolean mayCauseDoubt(Stage stage, StagedActor staged) {
        return !staged.doubted.isEmpty()
                || !staged.foreign.isEmpty()
                || !staged.recorded.assumed.isEmpty()
                || staged.hasUncountedEffects()
                || !stage.actor(staged.recorded.id).givenCurrents().isEmpty();
    }

    private static boolean spreadWithin(Stage stage, StagedActor staged) {
        int before = staged.doubted.size();
        for (FoldedInstance instance : stage.actor(staged.recorded.id).instances) {
            stage.match.heartbeat.step();
            for (Modifier modifier : instance.effectIn(stage.match.book).lasting) {
                if (!instance.isFrozen(modifier.position) && followsDoubt(stage, staged, instance, modifier)) {
                    staged.doubted.add(modifier.attribute);
                }
            }
        }
        for (Attribute attribute : stage.match.book.attributes.inOrder()) {
            if (!attribute.bounds.isEmpty()
                    && (staged.doubted.contains(attribute) || staged.recorded.isUnknown(attribute))) {
                staged.doubted.addAll(attribute.bounds);
            }
        }
        return staged.doubted.size() > before;
    }

    private static boolean followsDoubt(Stage stage, StagedActor owner, FoldedInstance instance, Modifier modifier) {
        if (modifier.countsEffects() && owner.hasUncountedEffects()) {
            return true;
        }
        for (CompiledRead read : modifier.liveReads) {
            if (read.side() == Side.target || instance.spec().getFollowsSource()) {
                String id = read.side() == Side.target ? owner.recorded.id : instance.source();
                if (!knows(stage, id, read)
                        || requireNonNull(stage.staged(id)).doubted.contains(read.attribute())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean knows(Stage stage, Effect effect, @Nullable String actor, Predicate<CompiledRead> which) {
        return effect.inputsUsed.reads().stream()
                .filter(which)
                .allMatch(read -> knows(stage, actor, read)
                        && !(isModifiedInAnExecution(effect, read)
                                && stage.actor(requireNonNull(actor))
                                        .givenCurrents()
                                        .contains(read.attribute())));
    }

    /** A calculation modifier joins the attribute's own, so it needs more than their total. */
    private static boolean isModifiedInAnExecution(Effect effect, CompiledRead read) {
        return effect.rule.getExecutionUses().stream()
                .flatMap(use -> use.getModifiers().stream())
                .anyMatch(each -> each.getFrom() == read.side()
                        && each.getModifier().getAttribute().equalsIgnoreCase(read.attribute().name));
    }
}
