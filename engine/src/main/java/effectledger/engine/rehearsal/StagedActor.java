package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;

import effectledger.engine.rules.Attribute;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A recorded actor in the terms of the rules, and what was lost in putting it so. */
public final class StagedActor {
    public final RecordedActor recorded;

    /** The attributes that a modifier is on which the rules do not have. */
    public final Set<Attribute> foreign;

    /** The attributes whose Current may have moved for a reason that the rules cannot see. */
    public final Set<Attribute> doubted = new HashSet<>();

    final StagedEffects effects;

    /** By position, what the rules give for each attribute from its Base and its modifiers. The stage sets them. */
    float[] ruledBase = {};

    float[] ruledCurrent = {};

    /** @param stated an instance whose modifiers the game has just stated, so that they cannot have drifted */
    StagedActor(RecordedActor recorded, StagedEffects effects, @Nullable Long stated) {
        this.recorded = recorded;
        this.effects = effects;
        foreign = effects.foreign;
        for (int i = 0; effects.mayDrift && i < effects.instances.size(); i++) {
            StagedInstance instance = effects.instances.get(i);
            if (!Objects.equals(stated, instance.state.getNumber()) || !instance.hasStatedModifiers()) {
                doubted.addAll(instance.drifting);
            }
        }
    }

    public float ruledBase(Attribute attribute) {
        return ruledBase[attribute.position];
    }

    public float ruledCurrent(Attribute attribute) {
        return ruledCurrent[attribute.position];
    }

    /** Whether the rules have all that its Current comes from. */
    public boolean explainsCurrent(Attribute attribute) {
        return !effects.anyAttributeMayBeForeign
                && !foreign.contains(attribute)
                && !attribute.rule.getReported()
                && !recorded.isUnknown(attribute);
    }

    /** Whether the game's Current stands for it without being judged. */
    public boolean isLeftToTheGame(Attribute attribute) {
        return recorded.isReported(attribute)
                && (!explainsCurrent(attribute) || (isSuspended(attribute) && !isOverruled(attribute)));
    }

    /** Whether the game's Current was found wrong, and still is. The game may be using that, or the rules'. */
    public boolean isDisputed(Attribute attribute) {
        return isSuspended(attribute)
                && !doubted.contains(attribute)
                && !Closeness.agree(requireNonNull(recorded.reported(attribute)).getCurrent(), ruledCurrent(attribute));
    }

    /** Whether the rules' Current is read in place of the game's. */
    boolean isOverruled(Attribute attribute) {
        return recorded.readsCurrentsAsRuled() && isSuspended(attribute);
    }

    private boolean isSuspended(Attribute attribute) {
        return recorded.suspended.contains(attribute.name)
                && recorded.isReported(attribute)
                && explainsCurrent(attribute);
    }

    public boolean mayBeModified(Attribute attribute) {
        return effects.anyAttributeMayBeForeign
                || foreign.contains(attribute)
                || effects.instances.stream().anyMatch(instance -> instance.effect.modifies(attribute));
    }

    public boolean hasUncheckedEffects() {
        return effects.hasUncheckedEffects();
    }

    /** Whether it has effects with tags that {@code countEffects} would not find. */
    boolean hasUncountedEffects() {
        return effects.hasUncountedEffects;
    }

    /** Whether it has an effect whose granted tags neither the rules nor the game have told. */
    public boolean mayHaveMoreTags() {
        return effects.mayHaveMoreTags;
    }

    public boolean hasUnknownPool() {
        return effects.hasUnknownPool;
    }
}
