package effectledger.engine.effects;

import effectledger.engine.RefusalReason;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.ApplicationScope;
import effectledger.schemas.EffectRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The three tests that any application must pass, in order: immunity, tags, chance. */
public final class ApplicationChecks {
    /** Why an application is turned down, and what by. */
    record Verdict(RefusalReason reason, @Nullable String detail) {}

    private ApplicationChecks() {}

    /** Whether immunity or tags keep it off. */
    public static boolean turnDown(ApplicationScope scope) {
        return check(scope, true) != null;
    }

    static @Nullable Verdict check(ApplicationScope scope, boolean chanceWon) {
        Effect effect = scope.effect;
        List<FoldedInstance> immunities = scope.target.instances.with(EffectFlags.GIVES_IMMUNITY, effect.book);
        for (int i = 0; i < immunities.size(); i++) {
            FoldedInstance instance = immunities.get(i);
            if (!instance.inhibited() && keepsOff(instance.effectIn(effect.book).rule, scope)) {
                return new Verdict(RefusalReason.IMMUNE, instance.effect());
            }
        }
        if (isKeptOffByTags(effect.rule, scope.target)) {
            return new Verdict(RefusalReason.TAGS, null);
        }
        // A chance that is left out is NaN, which is not below 1.
        float chance =
                effect.onApplication.chance() == null ? 1 : scope.measure(effect.onApplication.chance(), "chance");
        return chance < 1 && !chanceWon && scope.random() >= chance ? new Verdict(RefusalReason.CHANCE, null) : null;
    }

    private static boolean isKeptOffByTags(EffectRule rule, FoldedActor target) {
        return (rule.getRequireToApply() != null && !Tags.match(rule.getRequireToApply(), target.heldTags()))
                || (rule.getRemoveWhen() != null && Tags.match(rule.getRemoveWhen(), target.heldTags()));
    }

    private static boolean keepsOff(EffectRule active, ApplicationScope incoming) {
        return (active.getImmuneTo() != null
                        && Tags.match(active.getImmuneTo(), incoming.effect.ownTags(incoming.spec())))
                || Tags.match(active.getImmuneToSource(), incoming.spec().getSourceTags());
    }
}
