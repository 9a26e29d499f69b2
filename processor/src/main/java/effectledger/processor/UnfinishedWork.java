package effectledger.processor;

import effectledger.plumbing.streams.UnfinishedOffset;
import effectledger.processor.intake.ReceivedCommand;
import effectledger.processor.waiting.Backlog;
import effectledger.processor.waiting.EarlyCommands;
import org.apache.kafka.streams.processor.api.ProcessorContext;

/** Tells receipts how far a task has really come, while it has a backlog, paused work or commands before their start. */
final class UnfinishedWork {
    private final UnfinishedOffset published;
    private final Runnable nudge;
    private boolean hasReadRecord;

    /** The offset of the last command that went to the dispatcher, of those that were sent to this partition. */
    private long lastOffset;

    private boolean lastIsInHand = true;

    /** {@code nudge} sends the task a record that means nothing. */
    UnfinishedWork(ProcessorContext<?, ?> context, boolean paused, Runnable nudge) {
        published = new UnfinishedOffset(context);
        this.nudge = nudge;
        long first = published.get() == UnfinishedOffset.NONE ? 0 : published.get();
        lastOffset = paused ? first : first - 1;
    }

    /** Call it for the first record of each batch. {@code idle} says that nothing is queued or paused, so all before this record has gone to the dispatcher. */
    void recordRead(long offset, boolean idle) {
        hasReadRecord = true;
        // A forwarded command does not tell its offset here, so a run of them would leave the figure far behind.
        if (idle) {
            lastOffset = offset - 1;
        }
    }

    /** A command of a batch may overtake those of other matches, so the figure stays where the batch began. */
    void handedOutOfTurn() {
        lastIsInHand = false;
    }

    void handedToDispatcher(ReceivedCommand received) {
        lastIsInHand = !received.arrival().getForwarded();
        if (lastIsInHand) {
            lastOffset = received.arrival().getOrigin().getOffset();
        }
    }

    /** Call it before each commit. */
    void publish(boolean paused, Backlog backlog, EarlyCommands early) {
        long first = early.firstOffset();
        if (paused || !backlog.isEmpty()) {
            first = Math.min(first, paused && lastIsInHand ? lastOffset : lastOffset + 1);
        }
        if (first != published.get()) {
            published.set(first);
            // A task that inherits a backlog on a quiet partition would otherwise never commit that it is through.
            if (!hasReadRecord) {
                nudge.run();
                hasReadRecord = true;
            }
        }
    }
}
