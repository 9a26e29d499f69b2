package effectledger.engine.decide;

import effectledger.engine.LedgerTimer;
import effectledger.engine.Limits;
import effectledger.engine.effects.Applications;
import effectledger.engine.effects.Executions;
import effectledger.engine.effects.InstanceEndings;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.TickTimes;
import effectledger.engine.journal.Journal;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.Schedule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the ticks and expiries that are due, each at its own time. */
final class Timers {
    private final MatchInPlay match;
    private final Journal journal;
    private final Applications applications;
    private final Executions executions;
    private final InstanceEndings endings;
    private Collection<LedgerTimer> takenFromTheGame = List.of();

    Timers(MatchInPlay match, Applications applications, Executions executions, InstanceEndings endings) {
        this.match = match;
        this.applications = applications;
        this.executions = executions;
        this.endings = endings;
        journal = match.journal;
    }

    void alsoRun(Collection<LedgerTimer> timers) {
        takenFromTheGame = timers;
    }

    /** False if a limit stopped it. The clock then stands at the last timer, and the next command carries on. */
    boolean runUntil(long tMicros) {
        if (match.gameReportsTimers() && takenFromTheGame.isEmpty()) {
            return true;
        }
        long firstSeq = match.state.seq();
        for (int ran = 0; ran < Limits.TIMERS && match.state.seq() - firstSeq < Limits.TIMER_EVENTS; ran++) {
            if (!journal.size.hasRoomForTimers()) {
                return false;
            }
            Schedule.Timer timer = match.gameReportsTimers()
                    ? Schedule.firstAmong(takenFromTheGame, match.state, tMicros, FoldedInstance::status)
                    : match.state.firstTimerDueBy(tMicros);
            if (timer == null) {
                return true;
            }
            journal.advanceTo(timer.dueMicros());
            journal.beginTimer(timer.instance().appliedSeq());
            if (timer.kind() == Schedule.Kind.TICK) {
                tickOrLose(timer.instance(), timer.dueMicros());
            } else {
                endings.runOut(timer.instance());
            }
            applications.followUp();
            journal.flush();
        }
        return false;
    }

    /** Executes a periodic instance once. The values hold for this tick alone. */
    void tick(FoldedInstance instance, @Nullable InstanceStatus after, Map<String, Float> values) {
        executions.tick(instance, emit(EventType.PeriodExecuted, instance, after), values);
    }

    private void tickOrLose(FoldedInstance instance, long dueMicros) {
        InstanceStatus next = instance.nextStatus();
        next.setNextTickMicros(
                TickTimes.after(instance.effectIn(match.book).periodMicros(instance.application()), dueMicros));
        int earlier = instance.owner.ticksAt(match.nowMicros());
        if (earlier < Limits.TICKS) {
            tick(instance, next, Map.of());
            return;
        }
        emit(EventType.TickLost, instance, next);
        if (earlier == Limits.TICKS) {
            journal.raiseLoop(instance.owner.id(), "more than 10,000 ticks at one time; the rest were lost");
        }
    }

    private Event emit(EventType type, FoldedInstance instance, @Nullable InstanceStatus after) {
        Event event = journal.draft(type, instance);
        event.setStatus(after);
        return journal.emit(event);
    }
}
