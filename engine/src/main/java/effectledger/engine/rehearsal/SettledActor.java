package effectledger.engine.rehearsal;

import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.ShortLists;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.DependencyGraph;
import effectledger.engine.values.DrawsAndFindings;
import effectledger.engine.values.MatchValues;
import effectledger.schemas.AttributeValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An actor as a stage worked it out, for later stages to share. They only read it. It is right for one of them if the
 * record of the actor is the same, and its live magnitudes come out the same among the actors there.
 */
final class SettledActor {
    final StagedEffects effects;
    final FoldedActor folded;
    final float[] ruledBase;
    final float[] ruledCurrent;

    private final RecordedActor.Values recorded;

    /** The live modifiers that may read something other than the actor itself. */
    private final List<DependencyGraph.ModifierNode> outward;

    /** Whether every value is the rules' own, so that settling would move none. */
    private final boolean atRest;

    private SettledActor(StagedActor staged, FoldedActor folded, CompiledRulebook book, boolean atRest) {
        this.folded = folded;
        this.atRest = atRest;
        effects = staged.effects;
        ruledBase = staged.ruledBase;
        ruledCurrent = staged.ruledCurrent;
        recorded = staged.recorded.values();
        outward = outwardModifiers(folded, book);
    }

    /**
     * Null if a value that others follow is not the rules' to the bit. While a stage is worked out they would read the
     * rules', and from an actor that is shared they read what it holds.
     */
    static @Nullable SettledActor of(StagedActor staged, FoldedActor folded, CompiledRulebook book) {
        if (!staged.recorded.suspended.isEmpty()) {
            return null;
        }
        boolean atRest = true;
        for (Attribute attribute : book.attributes.inOrder()) {
            if (folded.has(attribute)
                    && (staged.isLeftToTheGame(attribute)
                            || !isSame(folded.base(attribute), staged.ruledBase(attribute))
                            || !isSame(folded.current(attribute), staged.ruledCurrent(attribute)))) {
                if (!attribute.isLeaf()) {
                    return null;
                }
                atRest = false;
            }
        }
        return new SettledActor(staged, folded, book, atRest);
    }

    /** Whether an actor with the same effects has the values that this was worked out from. */
    boolean startedAs(RecordedActor actor) {
        return actor.suspended.isEmpty() && recorded.areThoseOf(actor);
    }

    /** Whether this is what an actor with the same effects settles to from those values. */
    boolean restsAt(StagedActor actor, Stage.Values values, CompiledRulebook book) {
        if (!atRest || !actor.recorded.suspended.isEmpty()) {
            return false;
        }
        for (Attribute attribute : book.attributes.inOrder()) {
            if (actor.recorded.has(attribute) != folded.has(attribute)
                    || (folded.has(attribute)
                            && (actor.isLeftToTheGame(attribute) || !holds(attribute, values.of(actor, attribute))))) {
                return false;
            }
        }
        return true;
    }

    /** Whether its live magnitudes are what those values give. */
    boolean follows(MatchValues values) {
        for (int i = 0; i < outward.size(); i++) {
            FoldedInstance instance = outward.get(i).instance();
            Modifier modifier = outward.get(i).modifier();
            float magnitude = ApplicationScope.of(instance, values, DrawsAndFindings.SILENT)
                    .measure(modifier.magnitude, modifier.attribute.name);
            if (!isSame(magnitude, instance.magnitude(modifier.position))) {
                return false;
            }
        }
        return true;
    }

    static boolean isSame(float one, float other) {
        return Float.compare(one, other) == 0;
    }

    private boolean holds(Attribute attribute, AttributeValue value) {
        return isSame(value.getBase(), folded.base(attribute)) && isSame(value.getCurrent(), folded.current(attribute));
    }

    private static List<DependencyGraph.ModifierNode> outwardModifiers(FoldedActor actor, CompiledRulebook book) {
        List<DependencyGraph.ModifierNode> outward = List.of();
        for (int i = 0; i < actor.instances.size(); i++) {
            FoldedInstance instance = actor.instances.get(i);
            if (instance.effectIn(book).liveModifiers == 0) {
                continue;
            }
            boolean fromAnother = instance.source() != null && !actor.id().equals(instance.source());
            for (Modifier modifier : instance.effectIn(book).lasting) {
                // A plug-in counts as moving with the situation, and is asked each time.
                if (DependencyGraph.follows(instance, modifier) && (fromAnother || modifier.movesWithSituation)) {
                    outward = ShortLists.plus(outward, new DependencyGraph.ModifierNode(instance, modifier));
                }
            }
        }
        return outward;
    }
}
