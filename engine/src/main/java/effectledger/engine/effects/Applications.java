package effectledger.engine.effects;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.ShortLists;
import effectledger.engine.values.ApplicationScope;
import effectledger.schemas.Application;
import effectledger.schemas.CueMoment;
import effectledger.schemas.Debt;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.Spec;
import effectledger.schemas.StackingRule;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies specs to targets: those of commands, and the follow-ups that they bring. */
public final class Applications {
    /**
     * What only a command can add.
     *
     * @param debtsLeft set if it pays a cost or cooldown that was owed
     * @param chanceWon whether the game has drawn for it already
     */
    public record Request(
            int stacks, @Nullable String handle, @Nullable List<Debt> debtsLeft, boolean chanceWon) {
        static final Request PLAIN = new Request(1, null, null, false);

        public static Request of(
                int stacks, @Nullable String handle, @Nullable List<Debt> debtsLeft, boolean chanceWon) {
            boolean plain = stacks == 1 && handle == null && debtsLeft == null && !chanceWon;
            return plain ? PLAIN : new Request(stacks, handle, debtsLeft, chanceWon);
        }
    }

    private final MatchInPlay match;
    private final Journal journal;
    private final Specs specs;
    private final Executions executions;
    private final InstanceEndings endings;

    public Applications(MatchInPlay match, Specs specs, Executions executions, InstanceEndings endings) {
        this.match = match;
        this.specs = specs;
        this.executions = executions;
        this.endings = endings;
        journal = match.journal;
    }

    /** Applies a spec to its target, or records why the rules turn it down. */
    public void apply(Effect effect, Spec spec, FoldedActor target, Request request) {
        FoldedInstance stack = Stacking.stackToJoin(effect, spec, target);
        int stacks = Stacking.stacksAfter(effect, stack, request.stacks());
        ApplicationScope scope = match.scope(effect, specs.application(effect, spec, target), target, stacks);

        ApplicationChecks.Verdict verdict = ApplicationChecks.check(scope, request.chanceWon());
        if (verdict != null) {
            refuse(scope, request, verdict.reason(), verdict.detail());
            return;
        }
        FoldedInstance instance = null;
        if (effect.isInstant()) {
            executions.execute(scope, journal.emit(answer(EventType.EffectApplied, scope, request)));
        } else {
            instance = last(scope, stack, request);
            if (instance == null) {
                return;
            }
        }
        cleanse(effect.rule, target, instance);
        if (effect.rule.getExecuteOnApply()) {
            match.followUps.queueExecutions(effect, spec, target);
        }
        match.followUps.queue(effect.rule.getOnApply(), spec, target, stacks);
    }

    /** Makes an instance that the game says is there, with no check, stacking or cleansing. Null past a limit. */
    public @Nullable FoldedInstance reinstate(Effect effect, Spec spec, FoldedActor target, int stacks, String handle) {
        ApplicationScope scope = match.scope(effect, specs.application(effect, spec, target), target, stacks);
        return last(scope, null, new Request(stacks, handle, null, true));
    }

    /** Empties the queue of follow-ups. */
    public void followUp() {
        for (FollowUpQueue.Queued next = match.followUps.next(); next != null; next = match.followUps.next()) {
            journal.flush();
            journal.begin(next.cause());
            Effect effect = next.effect();
            Spec spec = specs.childOf(next.parent(), effect);
            if (next.executionsOnly()) {
                ApplicationScope scope =
                        match.scope(effect, specs.application(effect, spec, next.target()), next.target(), 1);
                executions.runExecutions(
                        scope, journal.emit(journal.draft(EventType.EffectApplied, scope.target, spec)));
            } else {
                apply(effect, spec, next.target(), Request.PLAIN);
            }
        }
    }

    /** Joins the stack or makes a new instance, and settles. Null if it was refused. */
    private @Nullable FoldedInstance last(ApplicationScope scope, @Nullable FoldedInstance stack, Request request) {
        StackingRule stacking = scope.effect.rule.getStacking();
        boolean overflows = stack != null && stacking != null && Stacking.isFull(stacking, stack);
        if (stack != null && stacking != null && overflows && stacking.getOverflowDeny()) {
            refuse(scope, request, RefusalReason.OVERFLOW, null);
            match.followUps.queue(stacking.getOverflowEffects(), scope.spec(), scope.target, scope.stacks());
            endings.remove(stacking.getOverflowClear() ? List.of(stack) : List.of(), null, RemovalReason.OVERFLOW);
            return null;
        }
        String kept = stack == null ? null : stack.application().getHandle();
        scope.application.setHandle(kept != null ? kept : request.handle());
        String limit = match.sizeLimits.brokenBy(scope, stack);
        if (limit != null) {
            refuse(scope, request, RefusalReason.LIMIT, limit);
            return null;
        }

        long number = stack == null ? match.state.nextInstanceNumber() : stack.number();
        Event event = journal.emit(applied(scope, stack, number, request));
        FoldedInstance instance = Objects.requireNonNull(scope.target.instance(number));
        if (stacking != null && overflows) {
            match.followUps.queue(stacking.getOverflowEffects(), scope.spec(), scope.target, scope.stacks());
        }
        if (stack == null && !instance.inhibited()) {
            journal.cues(scope.effect, CueMoment.added, event);
        }
        new Settling(match, scope.target).applied(instance, event).finish();
        return instance;
    }

    /** Computes all that is fixed on application, before the effect changes anything. */
    private Event applied(ApplicationScope scope, @Nullable FoldedInstance stack, long number, Request request) {
        Effect effect = scope.effect;
        Application application = scope.application;
        EffectTimes times = EffectTimes.of(scope);
        InstanceStatus status = stack == null
                ? Stacking.first(effect.rule, scope.target, scope.stacks(), times, match.nowMicros())
                : Stacking.further(effect.rule, stack, scope.stacks(), times, match.nowMicros());
        float pool = effect.onApplication.absorb() == null
                ? Float.NaN
                : scope.measure(effect.onApplication.absorb(), "absorb");
        if (!Float.isNaN(pool)) {
            status.setPool(Math.max(0, pool));
        }
        application.setRunMicros(times.runMicros());
        application.setPeriodMicros(effect.onApplication.period() == null ? null : times.periodMicros());
        application.setFrozen(FrozenModifiers.frozen(match, scope, number, status));
        for (int position : application.getFrozen()) {
            match.find(scope, FindingKind.CYCLE, effect.lasting.get(position).attribute.name);
        }
        List<ModifierValue> magnitudes = effect.lasting.isEmpty()
                ? List.of()
                : magnitudes(scope.with(match.values, match.withoutDraws()), number);

        Event event = answer(EventType.EffectApplied, scope, request);
        event.setInstance(number);
        event.setApplication(application);
        event.setStatus(status);
        event.setMagnitudes(magnitudes);
        return event;
    }

    private static List<ModifierValue> magnitudes(ApplicationScope scope, long number) {
        List<ModifierValue> magnitudes = List.of();
        for (int i = 0; i < scope.effect.lasting.size(); i++) {
            Modifier modifier = scope.effect.lasting.get(i);
            if (scope.target.has(modifier.attribute)) {
                float magnitude = scope.measure(modifier.magnitude, modifier.attribute.name);
                if (!Float.isNaN(magnitude)) {
                    magnitudes = ShortLists.plus(magnitudes, new ModifierValue(number, modifier.position, magnitude));
                }
            }
        }
        return magnitudes;
    }

    private void cleanse(EffectRule rule, FoldedActor target, @Nullable FoldedInstance own) {
        if (rule.getRemoveEffects() == null && rule.getRemoveBySource() == null) {
            return;
        }
        List<FoldedInstance> matched = target.instances.stream()
                .filter(other -> !other.equals(own)
                        && Tags.meet(rule.getRemoveBySource(), other.spec().getSourceTags())
                        && Tags.meet(
                                rule.getRemoveEffects(),
                                other.effectIn(match.book).ownTags(other.spec())))
                .toList();
        endings.remove(matched, rule.getRemoveStacks(), RemovalReason.CLEANSE);
    }

    private void refuse(ApplicationScope scope, Request request, RefusalReason reason, @Nullable String detail) {
        Event event = answer(EventType.Refused, scope, request);
        event.setReason(reason.text());
        event.setDetail(detail);
        journal.emit(event);
    }

    private Event answer(EventType type, ApplicationScope scope, Request request) {
        Event event = journal.draft(type, scope.target, scope.spec());
        event.setDraws(match.draws.takeCount(scope.target));
        event.setDebts(request.debtsLeft());
        return event;
    }
}
