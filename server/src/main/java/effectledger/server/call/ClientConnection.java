package effectledger.server.call;

import effectledger.server.problems.HttpProblem;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ssl.SslConnection;
import org.eclipse.jetty.server.Request;

/** The other end of one request. Jetty does not read while a request is handled, so it never sees that end close. */
public final class ClientConnection implements AutoCloseable {
    private static final long LOOK_EVERY_NANOS = Duration.ofMillis(250).toNanos();

    private final EndPoint end;
    private final Executor threads;
    private long lookedNanos = System.nanoTime();
    private volatile boolean answered;

    public ClientConnection(Context context) {
        Request request = ServletContextRequest.getServletContextRequest(context.req());
        end = request.getConnectionMetaData().getConnection().getEndPoint();
        threads = request.getComponents().getExecutor();
    }

    /** Throws if it has left. It looks only now and then, so it is cheap enough for every event. */
    public void requirePresent() {
        long now = System.nanoTime();
        if (now - lookedNanos > LOOK_EVERY_NANOS) {
            lookedNanos = now;
            if (hasLeft()) {
                throw new HttpProblem(
                        HttpStatus.CLIENT_CLOSED_REQUEST,
                        "The client closed its side of the connection, so the work on its answer was stopped.");
            }
        }
    }

    /** For a thread that is blocked, and cannot look for itself: another runs this if the client leaves unanswered. */
    public void onLeaving(Runnable action) {
        CompletableFuture.delayedExecutor(LOOK_EVERY_NANOS, TimeUnit.NANOSECONDS, threads)
                .execute(() -> {
                    if (answered) {
                        return;
                    }
                    if (hasLeft()) {
                        action.run();
                    } else {
                        onLeaving(action);
                    }
                });
    }

    @Override
    public void close() {
        answered = true;
    }

    private boolean hasLeft() {
        return end instanceof SslConnection.SslEndPoint
                ? hasSaidGoodbye(end)
                : isAtItsEnd((SocketChannel) end.getTransport());
    }

    /** Under TLS the end is itself a message. Whatever else is decrypted finds no room here, and so stays for its reader. */
    private static boolean hasSaidGoodbye(EndPoint decrypted) {
        try {
            return decrypted.fill(ByteBuffer.allocate(0)) < 0;
        } catch (IOException e) {
            return true;
        }
    }

    /** A socket that is readable and has nothing to read is at its end. Reading could eat the client's next request. */
    private static boolean isAtItsEnd(SocketChannel socket) {
        try (Selector selector = Selector.open()) {
            socket.register(selector, SelectionKey.OP_READ);
            return selector.selectNow() > 0 && socket.socket().getInputStream().available() == 0;
        } catch (IOException | CancelledKeyException e) {
            return !socket.isOpen();
        }
    }
}
