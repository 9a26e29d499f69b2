package effectledger.server.call;

import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * The part of the heap that request bodies may fill. An eighth of it is kept for small ones, so that a crowd of large
 * uploads cannot keep a game from sending. Thread-safe.
 */
public final class BodyHeap {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final long capacityBytes;
    private final long reservedBytes;
    private long takenBytes;

    public BodyHeap(long capacityBytes) {
        this.capacityBytes = capacityBytes;
        this.reservedBytes = capacityBytes / 8;
    }

    /** Takes more for a body that holds some already, or none; or throws the {@link HttpProblem} that says why not. */
    synchronized void take(long heldBytes, long moreBytes) throws InterruptedException {
        long wanted = heldBytes + moreBytes;
        long ceiling = wanted <= reservedBytes / 2 ? capacityBytes : capacityBytes - reservedBytes;
        if (wanted > ceiling) {
            throw new HttpProblem(
                    HttpStatus.CONTENT_TOO_LARGE,
                    "This instance has too little memory to read a body of this size. Send less at a time, or give it"
                            + " a larger heap, as with JAVA_OPTS=-Xmx2g.");
        }
        // Two bodies that each held some while waiting for more would only wait for each other.
        long endNanos = System.nanoTime() + (heldBytes == 0 ? PATIENCE.toNanos() : 0);
        while (takenBytes + moreBytes > ceiling) {
            long leftNanos = endNanos - System.nanoTime();
            if (leftNanos <= 0) {
                throw new HttpProblem(
                        HttpStatus.SERVICE_UNAVAILABLE, "This instance has no memory free for the body. Try again.");
            }
            TimeUnit.NANOSECONDS.timedWait(this, leftNanos);
        }
        takenBytes += moreBytes;
    }

    /** Takes these only if half of the room then stays free. */
    public synchronized boolean takeSpare(long bytes) {
        boolean plenty = takenBytes + bytes <= capacityBytes / 2;
        takenBytes += plenty ? bytes : 0;
        return plenty;
    }

    synchronized void release(long bytes) {
        takenBytes -= bytes;
        notifyAll();
    }
}
