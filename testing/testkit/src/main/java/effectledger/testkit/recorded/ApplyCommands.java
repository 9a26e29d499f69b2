package effectledger.testkit.recorded;

import effectledger.schemas.Command;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a game knows of an effect as it applies it: its spec, and its definition. */
final class ApplyCommands {
    private final Map<String, EffectRule> effects;
    private final SpecLineage lineage;

    ApplyCommands(Rules rules) {
        effects = rules.getEffects().stream().collect(Collectors.toMap(EffectRule::getName, Function.identity()));
        lineage = new SpecLineage(effects);
    }

    /** Takes every event, before it is described. */
    void follow(Event event) {
        lineage.follow(event);
    }

    /** Fills in the rest of an {@code apply} that has its target and handle. */
    Command describe(Event event, Command apply) {
        EffectRule rule = Objects.requireNonNull(effects.get(event.getEffect()));
        Command asked = event.getCommand();
        if (asked != null) {
            apply.setSpec(asked.getSpec());
            apply.setStacks(asked.getStacks());
            apply.setRolls(asked.getRolls());
        }
        if (apply.getSpec() == null) {
            SpecLineage.Inherited spec = lineage.of(event);
            apply.setEffect(event.getEffect());
            apply.setSource(event.getSource());
            apply.setAbility(event.getAbility());
            apply.setLevel(spec.level());
            apply.setSetByCaller(spec.setByCaller());
        }
        apply.setTags(rule.getTags());
        if (event.getInstance() != null) {
            describeInstance(event, rule, apply);
        }
        return apply;
    }

    /** Null if the instance has no end. */
    /** A game that is late with an expiry has no time left, rather than less than none. */
    static @Nullable Double secondsLeft(Event event) {
        Long end = Objects.requireNonNull(event.getStatus()).getEndsAtMicros();
        return end == null ? null : Math.max(0, end - event.getTMicros()) / 1e6;
    }

    private static void describeInstance(Event event, EffectRule rule, Command apply) {
        InstanceStatus status = Objects.requireNonNull(event.getStatus());
        apply.setGrantTags(
                Objects.requireNonNull(event.getApplication()).getSpec().getGrantTags());
        apply.setNoTags(apply.getGrantTags().isEmpty());
        Long computed = Objects.requireNonNull(event.getApplication()).getPeriodMicros();
        Long period = computed != null ? computed : rule.getPeriodMicros();
        apply.setPeriod(period == null ? null : period / 1e6);
        Long run = event.getApplication().getRunMicros();
        Double left = secondsLeft(event);
        apply.setDuration(run == null ? null : run / 1e6);
        apply.setRemaining(Objects.equals(left, apply.getDuration()) ? null : left);
        apply.setStackCount(status.getStacks());
        apply.setInhibited(status.getInhibited());
        List<ReportedModifier> modifiers = new ArrayList<>();
        for (ModifierValue value : event.getMagnitudes()) {
            Float magnitude = value.getMagnitude();
            if (magnitude != null && Objects.equals(value.getInstance(), event.getInstance())) {
                ModifierRule declared = rule.getModifiers().get(value.getPosition());
                modifiers.add(new ReportedModifier(
                        declared.getAttribute(), declared.getOp(), magnitude, declared.getChannel()));
            }
        }
        apply.setModifiers(modifiers);
    }
}
