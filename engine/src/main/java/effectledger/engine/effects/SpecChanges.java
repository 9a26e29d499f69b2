package effectledger.engine.effects;

import effectledger.engine.RefusalReason;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.ApplicationScope;
import effectledger.schemas.Application;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.ModifierValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a live instance another level or other SetByCaller values. Its timers, pool and snapshots stay. */
public final class SpecChanges {
    private SpecChanges() {}

    /** Refuses the command, before anything has changed, if the instance would grow too large. */
    public static void change(
            MatchInPlay match, FoldedInstance instance, @Nullable Float level, Map<String, Float> values) {
        Application application =
                SpecCopies.withSpec(instance.application(), SpecCopies.with(instance.spec(), level, values));
        ApplicationScope scope =
                match.scope(instance.effectIn(match.book), application, instance.owner, instance.stacks());
        String limit = match.sizeLimits.brokenBy(scope, instance);
        if (limit != null) {
            throw new Refusal(RefusalReason.LIMIT, limit);
        }
        List<ModifierValue> magnitudes = magnitudes(scope.with(match.values, match.withoutDraws()), instance);

        Event event = match.journal.draft(EventType.EffectAdjusted, instance);
        event.setApplication(application);
        event.setStatus(instance.nextStatus());
        event.setMagnitudes(magnitudes);
        new Settling(match, instance.owner)
                .applied(instance, match.journal.emit(event))
                .finish();
    }

    /** A frozen modifier stays as it is: computed now, it would feed on itself. */
    private static List<ModifierValue> magnitudes(ApplicationScope scope, FoldedInstance instance) {
        List<ModifierValue> magnitudes = new ArrayList<>();
        for (Modifier modifier : scope.effect.lasting) {
            if (scope.target.has(modifier.attribute) && !instance.isFrozen(modifier.position)) {
                float magnitude = scope.measure(modifier.magnitude, modifier.attribute.name);
                magnitudes.add(new ModifierValue(
                        instance.number(), modifier.position, Float.isNaN(magnitude) ? null : magnitude));
            }
        }
        return magnitudes;
    }
}
