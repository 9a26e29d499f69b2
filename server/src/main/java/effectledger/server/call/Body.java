package effectledger.server.call;

import effectledger.engine.Limits;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** The body of one request. It takes its share of the heap before it is read, and holds that until it is closed. */
public final class Body implements AutoCloseable {
    /** The pace that an upload must average, once its grace is over. */
    private static final long LEAST_BYTES_PER_SECOND = 64 << 10;

    private static final int PIECE_BYTES = 16 << 10;

    private final Context context;
    private final BodyHeap heap;
    private final Duration grace;
    private long heldBytes;
    private boolean begun;

    public Body(Context context, BodyHeap heap, Duration grace) {
        this.context = context;
        this.heap = heap;
        this.grace = grace;
    }

    /**
     * All of it.
     *
     * @param heapPerByte what each byte may come to when parsed; at least 3, which gathering chunks takes
     */
    public byte[] read(int heapPerByte) throws InterruptedException {
        long length = context.req().getContentLengthLong();
        requireWithinLimit(length);
        if (length >= 0) {
            take(length * heapPerByte);
            ByteBuffer whole = ByteBuffer.allocate((int) length);
            forEachPiece((piece, size) -> whole.put(piece, 0, size));
            return whole.array();
        }
        take((long) PIECE_BYTES * heapPerByte);
        ByteArrayOutputStream gathered = new ByteArrayOutputStream();
        forEachPiece((piece, size) -> {
            take(Math.max(0, (long) (gathered.size() + size) * heapPerByte - heldBytes));
            gathered.write(piece, 0, size);
        });
        return gathered.toByteArray();
    }

    /** Takes more of the heap for a use that only saves time, if there is plenty. */
    public boolean takeSpare(long bytes) {
        boolean taken = heap.takeSpare(bytes);
        heldBytes += taken ? bytes : 0;
        return taken;
    }

    /**
     * Reads the rest and drops it. Most clients send all before they read anything, and would see a broken connection
     * in place of the answer. One that waits for leave to send is not given it.
     */
    public void discard() throws InterruptedException {
        close();
        if (begun || context.header(Header.EXPECT) == null) {
            requireWithinLimit(context.req().getContentLengthLong());
            forEachPiece((piece, size) -> {});
        }
    }

    @Override
    public void close() {
        if (heldBytes > 0) {
            heap.release(heldBytes);
            heldBytes = 0;
        }
    }

    private void take(long bytes) throws InterruptedException {
        heap.take(heldBytes, bytes);
        heldBytes += bytes;
    }

    private void forEachPiece(Pieces taker) throws InterruptedException {
        begun = true;
        long startNanos = System.nanoTime();
        byte[] piece = new byte[PIECE_BYTES];
        long total = 0;
        for (int size; (size = next(piece)) >= 0; ) {
            total += size;
            requireWithinLimit(total);
            if (System.nanoTime() - startNanos
                    > grace.plusSeconds(total / LEAST_BYTES_PER_SECOND).toNanos()) {
                throw tooSlow();
            }
            taker.take(piece, size);
        }
    }

    private int next(byte[] piece) {
        try {
            return context.req().getInputStream().read(piece);
        } catch (IOException e) {
            throw e.getCause() instanceof TimeoutException
                    ? tooSlow()
                    : new HttpProblem(
                            HttpStatus.BAD_REQUEST, "The body broke off before its end. None of it was taken.");
        }
    }

    private static void requireWithinLimit(long bytes) {
        if (bytes > Limits.BODY_BYTES) {
            throw new HttpProblem(HttpStatus.CONTENT_TOO_LARGE, "The body is over 16 MiB. Send it in smaller parts.");
        }
    }

    private static HttpProblem tooSlow() {
        return new HttpProblem(
                HttpStatus.REQUEST_TIMEOUT,
                "The body stalled, or came at under 64 KiB a second. None of it was taken: send it in smaller parts.");
    }

    private interface Pieces {
        void take(byte[] piece, int size) throws InterruptedException;
    }
}
