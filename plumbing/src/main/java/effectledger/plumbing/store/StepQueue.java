package effectledger.plumbing.store;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;

/** Steps on their way from one other thread to a stream thread, which does them in order, a slice at each commit. */
public final class StepQueue {
    private static final int MOST_STEPS = 256;
    private static final Duration SLICE = Duration.ofMillis(50);

    private final BlockingQueue<Step> steps = new ArrayBlockingQueue<>(MOST_STEPS);
    private volatile boolean closed;

    /** Waits while the queue is full. */
    public void add(Step step) throws InterruptedException {
        if (closed) {
            throw new InterruptedException();
        }
        steps.put(step);
    }

    /** Nobody will do the steps now. An interrupt alone could be swallowed by a call to the archive. */
    public void close() {
        closed = true;
    }

    /** Waits until the store shows all that was added. */
    public void awaitDone() throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        add(Step.once(done::countDown));
        done.await();
    }

    public boolean isEmpty() {
        return steps.isEmpty();
    }

    /** For the stream thread. */
    public void doSlice() {
        long start = System.nanoTime();
        for (Step step = steps.peek();
                step != null && System.nanoTime() - start < SLICE.toNanos();
                step = steps.peek()) {
            if (!step.advance()) {
                steps.remove();
            }
        }
    }
}
