package effectledger.processor.decide;

import java.time.Duration;

/**
 * How long the calling thread's transaction has been at work. Streams commits only between records, and all of a
 * thread's tasks share one transaction, which the broker aborts if it stays open too long. It would then be redone, and
 * aborted, for ever. So the tasks stop well before that.
 */
public final class TransactionClock {
    /** One part may pass beyond the commit interval. The rest is for the command that is running then, and the commit. */
    private static final int PARTS_OF_TIMEOUT = 20;

    private final long budgetNanos;
    private final Duration commandTime;
    private final ThreadLocal<Started> started = ThreadLocal.withInitial(Started::new);

    public TransactionClock(Duration commitInterval, Duration transactionTimeout) {
        commandTime = transactionTimeout.dividedBy(4);
        long timeoutNanos = transactionTimeout.toNanos();
        budgetNanos = Math.min(commitInterval.toNanos() + timeoutNanos / PARTS_OF_TIMEOUT, timeoutNanos / 2);
    }

    /** How long one command may take to decide, leaving time to write its events and commit. */
    Duration commandTime() {
        return commandTime;
    }

    /** Starts the clock, unless that has been done since the last commit. */
    public void start() {
        Started since = started.get();
        if (!since.running) {
            since.running = true;
            since.atNanos = System.nanoTime();
        }
    }

    /** Whether it is time to commit. */
    public boolean spent() {
        return System.nanoTime() - started.get().atNanos > budgetNanos;
    }

    /** The time runs on until the next {@link #start}, since the other tasks of the commit may still have a batch to decide. */
    public void committing() {
        started.get().running = false;
    }

    private static final class Started {
        boolean running;
        long atNanos;
    }
}
