package effectledger.formats.rules.sections;

import effectledger.formats.rules.declared.DeclaredNames;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.Query;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Checks that an effect's keys fit together. */
final class EffectChecks {
    private EffectChecks() {}

    static boolean lasts(EffectRule effect) {
        return effect.getLifespan() != Lifespan.instant;
    }

    static boolean ticks(EffectRule effect) {
        return effect.getPeriodMicros() != null || effect.getPeriod() != null || effect.getPeriodReported();
    }

    static void check(EffectRule effect, RulesMap fields) {
        if (lasts(effect)) {
            checkLasting(effect, fields);
            warnIfSelfDefeating(effect, fields);
        } else {
            checkInstant(fields);
        }
        if (effect.getLifespan() != Lifespan.timed) {
            fields.idle("unless duration is a number of seconds or a magnitude.", "maxDuration");
        }
        if (!ticks(effect) && !fields.has("period")) {
            fields.idle("without a period.", "executeOnApplication", "onResume");
        }
        if (effect.getRemoveEffects() == null && effect.getRemoveBySource() == null) {
            fields.forbid("needs removeEffects, to say which effects lose them.", "removeStacks");
        }
    }

    private static void checkInstant(RulesMap fields) {
        fields.forbid(
                "needs a lasting effect. Add a duration, or \"duration: infinite\".", "period", "absorb", "executeOn");
        fields.idle(
                "on an instant effect. Did you mean to give it a duration?",
                "stacking",
                "requireOngoing",
                "immuneTo",
                "immuneToSource",
                "onExpire",
                "onRemove",
                "onEnd",
                "grantAbilities",
                "blockAbilities");
        fields.idle("for the target of an instant effect. Give it a duration, or use tags.", "grantTags");
    }

    private static void checkLasting(EffectRule effect, RulesMap fields) {
        boolean executesOn = effect.getExecuteOnApply() || effect.getExecuteOnEnd();
        if (ticks(effect)) {
            fields.forbid("is for an effect with no period: this one executes at each tick.", "executeOn");
        } else if (effect.getExecutions().isEmpty()) {
            fields.idle("without executions.", "executeOn");
        } else if (!executesOn) {
            fields.whole().error("its executions would never run. Give it a period or executeOn, or make it instant.");
        }
    }

    private static void warnIfSelfDefeating(EffectRule effect, RulesMap fields) {
        if (effect.getGrantTags().isEmpty()) {
            return;
        }
        Granted granted = new Granted(effect.getGrantTags());
        if (effect.getRequireOngoing() != null && granted.surelyFails(effect.getRequireOngoing())) {
            fields.get("requireOngoing")
                    .warn(effect.getName() + " inhibits itself: the tags that it grants make requireOngoing fail."
                            + " To keep it from being applied twice, use requireToApply.");
        }
        if (effect.getRemoveWhen() != null && granted.surelyHolds(effect.getRemoveWhen())) {
            fields.get("removeWhen")
                    .warn(effect.getName() + " removes itself at once: the tags that it grants meet removeWhen.");
        }
    }

    /** What is known of a query on a target that has these tags, and may have any others. */
    private static final class Granted {
        private final NavigableSet<String> folded = new TreeSet<>();

        Granted(List<String> tags) {
            tags.forEach(tag -> folded.add(DeclaredNames.fold(tag) + "."));
        }

        boolean surelyHolds(Query query) {
            return (query.getTag() == null || has(query.getTag()))
                    && query.getAll().stream().allMatch(this::surelyHolds)
                    && (query.getAny().isEmpty() || query.getAny().stream().anyMatch(this::surelyHolds))
                    && query.getNone().stream().allMatch(this::surelyFails);
        }

        boolean surelyFails(Query query) {
            return query.getAll().stream().anyMatch(this::surelyFails)
                    || (!query.getAny().isEmpty() && query.getAny().stream().allMatch(this::surelyFails))
                    || query.getNone().stream().anyMatch(this::surelyHolds);
        }

        private boolean has(String tag) {
            String prefix = DeclaredNames.fold(tag) + ".";
            String next = folded.ceiling(prefix);
            return next != null && next.startsWith(prefix);
        }
    }
}
