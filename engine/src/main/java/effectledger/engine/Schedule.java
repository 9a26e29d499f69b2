package effectledger.engine;

import effectledger.schemas.InstanceStatus;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The index of what is due when, so that finding the next timer never visits the actors that have none. */
final class Schedule {
    /** The order of the constants is the order at one time. */
    enum Kind {
        // Ticks go first: 5 s at 1 s is six ticks, and the sixth is due with the expiry.
        TICK,
        EXPIRY
    }

    record Timer(long dueMicros, Kind kind, Instance instance) implements Comparable<Timer> {
        @Override
        public int compareTo(Timer other) {
            int order = Long.compare(dueMicros, other.dueMicros);
            if (order == 0) {
                order = kind.compareTo(other.kind);
            }
            return order != 0 ? order : Long.compare(instance.number(), other.instance.number());
        }
    }

    /** An actor, by the time of its oldest debt. */
    record Debtor(long sinceMicros, Actor actor) {}

    private final boolean ledgerTicks;
    private final NavigableSet<Timer> timers = new TreeSet<>();
    private final NavigableSet<Debtor> debtors = new TreeSet<>(Comparator.comparingLong(Debtor::sinceMicros)
            .thenComparing(debtor -> debtor.actor().id()));

    /** Where the game reports its timers there are no ticks to run, and expiries are only watched. */
    Schedule(boolean ledgerTicks) {
        this.ledgerTicks = ledgerTicks;
    }

    @Nullable
    Timer firstTimer() {
        return timers.isEmpty() ? null : timers.first();
    }

    @Nullable
    Debtor firstDebtor() {
        return debtors.isEmpty() ? null : debtors.first();
    }

    /** Moves an instance's timers from one status to the next; null stands for before it began or after it ended. */
    void move(Instance instance, @Nullable InstanceStatus from, @Nullable InstanceStatus to) {
        move(instance, Kind.TICK, tick(from), tick(to));
        move(instance, Kind.EXPIRY, expiry(from), expiry(to));
    }

    void addDebtor(Actor actor) {
        if (!actor.debts.isEmpty()) {
            debtors.add(new Debtor(actor.debts.get(0).getTMicros(), actor));
        }
    }

    void removeDebtor(Actor actor) {
        if (!actor.debts.isEmpty()) {
            debtors.remove(new Debtor(actor.debts.get(0).getTMicros(), actor));
        }
    }

    private void move(Instance instance, Kind kind, @Nullable Long from, @Nullable Long to) {
        if (from != null && from.equals(to)) {
            return;
        }
        if (from != null) {
            timers.remove(new Timer(from, kind, instance));
        }
        if (to != null) {
            timers.add(new Timer(to, kind, instance));
        }
    }

    private @Nullable Long tick(@Nullable InstanceStatus status) {
        return status == null || status.getInhibited() || !ledgerTicks ? null : status.getNextTickMicros();
    }

    private static @Nullable Long expiry(@Nullable InstanceStatus status) {
        return status == null || status.getOverdue() ? null : status.getEndsAtMicros();
    }
}
