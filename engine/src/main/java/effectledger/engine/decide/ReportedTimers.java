package effectledger.engine.decide;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.Cooldowns;
import effectledger.engine.effects.Deadlines;
import effectledger.engine.effects.EffectTimes;
import effectledger.engine.effects.InstanceEndings;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.Specs;
import effectledger.engine.effects.TickCheck;
import effectledger.engine.effects.TimingFault;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.Schedule;
import effectledger.engine.state.SemanticsDifference;
import effectledger.engine.values.ApplicationScope;
import effectledger.schemas.Application;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Spec;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries out the ticks and expiries that a game reports, and holds them against the schedule. */
final class ReportedTimers {
    private final MatchInPlay match;
    private final Journal journal;
    private final Specs specs;
    private final Timers timers;
    private final InstanceEndings endings;

    ReportedTimers(MatchInPlay match, Specs specs, Timers timers, InstanceEndings endings) {
        this.match = match;
        this.specs = specs;
        this.timers = timers;
        this.endings = endings;
        journal = match.journal;
    }

    /** Refuses a tick that the game has no business reporting. */
    void checkMayTick(FoldedInstance instance) {
        EffectRule rule = instance.effectIn(match.book).rule;
        if (!rule.getPeriodReported() && (!Effect.hasSchedule(rule) || !match.gameReportsTimers())) {
            throw new Refusal(RefusalReason.NOT_REPORTED, instance.effect());
        }
        if (instance.inhibited()) {
            throw new Refusal(RefusalReason.INHIBITED, instance.effect());
        }
    }

    void tick(FoldedInstance instance, Map<String, Float> values) {
        Long period = instance.effectIn(match.book).periodMicros(instance.application());
        if (period == null) {
            timers.tick(instance, null, values);
            return;
        }
        TickCheck check = TickCheck.of(instance.status(), period, match.deadlines());
        if (!match.has(SemanticsDifference.LATE_TICK_KEEPS_PHASE)) {
            check.status().setOtherTickMicros(null);
        }
        raise(check.fault(), instance);
        timers.tick(instance, check.status(), values);
    }

    void expire(FoldedInstance instance) {
        if (!match.gameReportsTimers()) {
            throw new Refusal(RefusalReason.NOT_REPORTED, instance.effect());
        }
        TimingFault.ofExpiry(instance.status(), match.deadlines()).forEach(fault -> raise(fault, instance));
        endings.runOut(instance);
    }

    void checkAdjust(FoldedInstance instance, long newEndMicros) {
        if (checksCuts()) {
            Effect effect = instance.effectIn(match.book);
            raise(Cooldowns.cutByAdjust(effect, instance.status(), newEndMicros, match.deadlines()), instance);
        }
    }

    /** Taking some of its stacks leaves a cooldown running. */
    void checkRemoval(FoldedInstance instance, @Nullable Integer stacks) {
        if (checksCuts() && (stacks == null || stacks >= instance.stacks())) {
            raise(
                    Cooldowns.cutByRemoval(instance.effectIn(match.book), instance.status(), match.deadlines()),
                    instance);
        }
    }

    /** What would be wrong with the duration that a spec was given, were it applied now. */
    @Nullable
    TimingFault checkDuration(Effect effect, Spec spec, FoldedActor target) {
        Long given = spec.getDurationMicros();
        if (given == null || !checksCuts() || !Cooldowns.isCooldown(effect)) {
            return null;
        }
        // The game's draw is not known, so a duration that draws is held only to the shorter of its extremes.
        Long least = ruledRun(effect, spec, target, 0f);
        Long most = ruledRun(effect, spec, target, Math.nextDown(1f));
        Long ruled = least == null || most == null ? null : Long.valueOf(Math.min(least, most));
        return Cooldowns.cutByDuration(effect, ruled, given, match.deadlines());
    }

    /** Raises each run whose end the clock has passed with no {@code expire}, once. */
    void findOverdue(Deadlines deadlines) {
        if (!match.gameReportsTimers()) {
            return;
        }
        long latest = deadlines.lateBeforeMicros() - 1;
        for (Schedule.Timer end = match.state.firstTimerDueBy(latest);
                end != null && journal.size.hasRoomForTimers();
                end = match.state.firstTimerDueBy(latest)) {
            InstanceStatus status = end.instance().nextStatus();
            status.setOverdue(true);
            Event finding = journal.timed(journal.draft(EventType.Finding, end.instance()), end.dueMicros());
            finding.setStatus(status);
            journal.raiseAlone(FindingKind.OVERDUE, finding, end.instance().appliedSeq());
        }
    }

    void raise(@Nullable TimingFault fault, FoldedInstance instance) {
        if (fault != null) {
            journal.raise(fault.kind(), fault.describe(journal.draft(EventType.Finding, instance)));
        }
    }

    private @Nullable Long ruledRun(Effect effect, Spec spec, FoldedActor target, float draw) {
        Application application = specs.application(effect, spec, target);
        return EffectTimes.ruledRunMicros(
                new ApplicationScope(effect, application, target, 1, match.values, scope -> draw));
    }

    private boolean checksCuts() {
        return match.gameReportsTimers() && match.has(SemanticsDifference.CUT_SHORT);
    }
}
