package effectledger.engine.redecide;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.RefusalReason;
import effectledger.engine.effects.Specs;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Application;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the rules give for an {@code apply} or a {@code period}. Nothing that the game claims of its results goes in, so
 * two of them differ only as their rules and their states do.
 *
 * @param lasting null unless it makes or joins an instance
 */
record Ruled(
        Effect effect,
        @Nullable RefusalReason refusal,
        RuledWrites writes,
        @Nullable Lasting lasting) {

    /** @param joins the handle of the instance that it joins, if it does */
    record Lasting(
            @Nullable String joins,
            InstanceStatus status,
            @Nullable Long runMicros,
            @Nullable Long periodMicros,
            List<ReportedModifier> modifiers) {}

    /** Null if the rules have nothing to say of it. */
    static @Nullable Ruled of(Scene scene, Command command, @Nullable String effectName) {
        Effect effect = scene.course.ruled(effectName);
        String target = command.getTarget();
        if (effect == null || target == null || scene.stage().staged(target) == null) {
            return null;
        }
        return switch (command.getType()) {
            case apply -> applied(scene, command, effect, target);
            case period -> ticked(scene, command, effect, target);
            default -> null;
        };
    }

    private static @Nullable Ruled ticked(Scene scene, Command command, Effect effect, String target) {
        Rehearsal rehearsal = scene.rehearse(command.getRolls());
        FoldedInstance instance =
                scene.selected == null ? null : rehearsal.instance(target, scene.selected.getNumber());
        if (instance == null) {
            return null;
        }
        if (effect.isPeriodic()) {
            rehearsal.tick(instance, command.getSetByCaller());
        }
        return new Ruled(effect, null, rehearsal.writes, null);
    }

    private static @Nullable Ruled applied(Scene scene, Command command, Effect effect, String target) {
        Spec spec = specOf(scene, command, effect);
        if (spec == null) {
            return null;
        }
        Rehearsal rehearsal = scene.rehearse(command.getRolls());
        if (command.getHandle() == null && (effect.rule.getExecuteOnApply() || effect.rule.getExecuteOnEnd())) {
            rehearsal.runExecutions(effect, spec, target);
            return new Ruled(effect, null, rehearsal.writes, null);
        }
        Event answer = rehearsal.apply(effect, spec, target, requireNonNullElse(command.getStacks(), 1));
        if (answer.getType() == EventType.Refused) {
            RefusalReason reason =
                    RefusalReason.valueOf(requireNonNull(answer.getReason()).toUpperCase(Locale.ROOT));
            // The scratch match's own limits say nothing of the game.
            return reason == RefusalReason.LIMIT ? null : new Ruled(effect, reason, rehearsal.writes, null);
        }
        if (effect.isInstant()) {
            return new Ruled(effect, null, rehearsal.writes, null);
        }
        FoldedInstance settled = rehearsal.instance(target, requireNonNull(answer.getInstance()));
        Lasting lasting = lasting(scene, effect, answer, settled);
        // A game may report what an effect executes on application with the application itself.
        if (!Rewrites.listed(command.getWrites()).isEmpty()) {
            if (effect.rule.getExecuteOnApply()) {
                rehearsal.runExecutions(effect, spec, target);
            } else if (settled != null && Objects.equals(settled.status().getNextTickMicros(), scene.nowMicros)) {
                rehearsal.tick(settled, Map.of());
            }
        }
        return new Ruled(effect, null, rehearsal.writes, lasting);
    }

    private static Lasting lasting(Scene scene, Effect effect, Event applied, @Nullable FoldedInstance settled) {
        Application application = requireNonNull(applied.getApplication());
        InstanceState joined =
                requireNonNull(scene.was.get(applied.getActor())).instance(requireNonNull(applied.getInstance()));
        List<ReportedModifier> modifiers = new ArrayList<>();
        for (ModifierValue first : applied.getMagnitudes()) {
            if (applied.getInstance().equals(first.getInstance()) && first.getMagnitude() != null) {
                Modifier modifier = effect.lasting.get(first.getPosition());
                float later = settled == null ? Float.NaN : settled.magnitude(modifier.position);
                float magnitude = Float.isNaN(later) ? first.getMagnitude() : later;
                modifiers.add(new ReportedModifier(modifier.attribute.name, modifier.op, magnitude, modifier.channel));
            }
        }
        return new Lasting(
                joined == null ? null : joined.getApplication().getHandle(),
                settled == null ? requireNonNull(applied.getStatus()) : settled.nextStatus(),
                application.getRunMicros(),
                effect.periodMicros(application),
                modifiers);
    }

    /** Without a {@code makeSpec}, it is taken as made now. */
    private static @Nullable Spec specOf(Scene scene, Command command, Effect effect) {
        Specs specs = new Specs(scene.stage().match);
        if (command.getSpec() == null) {
            Spec parent = specs.parent(command, null, command.getTags());
            parent.setSource(command.getSource());
            return specs.childOf(parent, effect);
        }
        HeldSpec held = scene.course.state.heldSpec(command.getSpec(), scene.nowMicros);
        if (held == null) {
            return null;
        }
        return held.getRuled() != null ? held.getRuled() : specs.childOf(held.getSpec(), effect);
    }
}
