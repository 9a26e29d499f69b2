package effectledger.engine.state;

import effectledger.engine.LedgerTimer;
import effectledger.schemas.InstanceStatus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The index of what is due when, so that finding the next timer never visits the actors that have none. */
public final class Schedule {
    /** The order of the constants is the order at one time. */
    public enum Kind {
        // Ticks go first: 5 s at 1 s is six ticks, and the sixth is due with the expiry.
        TICK,
        EXPIRY
    }

    public record Timer(long dueMicros, Kind kind, FoldedInstance instance) {}

    /** An actor, by the time of its oldest debt. */
    public record Debtor(long sinceMicros, FoldedActor actor) {}

    private static final Comparator<Timer> IN_TURN = Comparator.comparingLong(Timer::dueMicros)
            .thenComparing(Timer::kind)
            .thenComparingLong(timer -> timer.instance().number());

    private final boolean ledgerTicks;
    private final TimerHeap timers = new TimerHeap();
    private final NavigableSet<Debtor> debtors = new TreeSet<>(Comparator.comparingLong(Debtor::sinceMicros)
            .thenComparing(debtor -> debtor.actor().id()));

    /** Where the game reports its timers there are no ticks to run, and expiries are only watched. */
    Schedule(boolean ledgerTicks) {
        this.ledgerTicks = ledgerTicks;
    }

    /** The first that is due by then of a few timers which the index leaves to the game. */
    public static @Nullable Timer firstAmong(
            Collection<LedgerTimer> timers,
            FoldedMatch match,
            long tMicros,
            Function<FoldedInstance, InstanceStatus> statusOf) {
        List<Timer> all = new ArrayList<>();
        for (LedgerTimer each : timers) {
            FoldedActor actor = match.actor(each.actor());
            if (actor != null) {
                actor.instances.stream()
                        .filter(instance -> instance.effect().equalsIgnoreCase(each.effect()))
                        .forEach(instance -> addTimers(instance, statusOf.apply(instance), each.ticks(), all));
            }
        }
        return all.stream()
                .filter(timer -> timer.dueMicros() <= tMicros)
                .min(IN_TURN)
                .orElse(null);
    }

    private static void addTimers(FoldedInstance instance, InstanceStatus status, boolean ticks, List<Timer> timers) {
        if (ticks && !status.getInhibited() && status.getNextTickMicros() != null) {
            timers.add(new Timer(status.getNextTickMicros(), Kind.TICK, instance));
        }
        if (status.getEndsAtMicros() != null) {
            timers.add(new Timer(status.getEndsAtMicros(), Kind.EXPIRY, instance));
        }
    }

    @Nullable
    Timer firstTimerDueBy(long tMicros) {
        return timers.firstDueBy(tMicros);
    }

    @Nullable
    Debtor firstDebtor() {
        return debtors.isEmpty() ? null : debtors.first();
    }

    /** Gives an instance the timers of a status; null stands for after it ended. */
    void set(FoldedInstance instance, @Nullable InstanceStatus status) {
        timers.set(instance, Kind.TICK, tick(status));
        timers.set(instance, Kind.EXPIRY, expiry(status));
    }

    void addDebtor(FoldedActor actor) {
        if (!actor.debts.isEmpty()) {
            debtors.add(new Debtor(actor.debts.get(0).getTMicros(), actor));
        }
    }

    void removeDebtor(FoldedActor actor) {
        if (!actor.debts.isEmpty()) {
            debtors.remove(new Debtor(actor.debts.get(0).getTMicros(), actor));
        }
    }

    private @Nullable Long tick(@Nullable InstanceStatus status) {
        return status == null || status.getInhibited() || !ledgerTicks ? null : status.getNextTickMicros();
    }

    private static @Nullable Long expiry(@Nullable InstanceStatus status) {
        return status == null || status.getOverdue() ? null : status.getEndsAtMicros();
    }
}
