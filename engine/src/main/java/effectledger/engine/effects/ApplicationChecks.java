package effectledger.engine.effects;

import effectledger.engine.RefusalReason;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.Tags;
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
        for (FoldedInstance instance : scope.target.instances.with(EffectFlags.GIVES_IMMUNITY, effect.book)) {
            if (!instance.inhibited() && keepsOff(instance.effectIn(effect.book).rule, scope)) {
                return new Verdict(RefusalReason.IMMUNE, instance.effect());
            }
        }
        List<String> tags = scope.target.heldTags();
        if (!Tags.meet(effect.rule.getRequireToApply(), tags) || Tags.match(effect.rule.getRemoveWhen(), tags)) {
            return new Verdict(RefusalReason.TAGS, null);
        }
        // A chance that is left out is NaN, which is not below 1.
        float chance =
                effect.onApplication.chance() == null ? 1 : scope.measure(effect.onApplication.chance(), "chance");
        return chance < 1 && !chanceWon && scope.random() >= chance ? new Verdict(RefusalReason.CHANCE, null) : null;
    }

    private static boolean keepsOff(EffectRule active, ApplicationScope incoming) {
        return (active.getImmuneTo() != null
                        && Tags.match(active.getImmuneTo(), incoming.effect.ownTags(incoming.spec())))
                || Tags.match(active.getImmuneToSource(), incoming.spec().getSourceTags());
    }
}
