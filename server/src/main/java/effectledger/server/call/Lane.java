package effectledger.server.call;

import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Bounds one kind of work, so that it cannot take the threads or the memory that the other kinds need: a crowd of
 * investigators must not keep a game from sending.
 */
public final class Lane {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final String work;
    private final Semaphore admitted;
    private final Semaphore running;

    public Lane(String work, int atOnce, int waiting) {
        this.work = work;
        admitted = new Semaphore(atOnce + waiting);
        running = new Semaphore(atOnce, true);
    }

    public Route.Action around(Route.Action action) {
        return call -> holding(admitted, Duration.ZERO, inside -> holding(running, PATIENCE, action, inside), call);
    }

    private void holding(Semaphore places, Duration wait, Route.Action action, Call call)
            throws IOException, InterruptedException {
        if (!places.tryAcquire(wait.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new HttpProblem(
                    HttpStatus.SERVICE_UNAVAILABLE, "This instance has too many " + work + ". Try again.");
        }
        try {
            call.client().requirePresent();
            action.answer(call);
        } finally {
            places.release();
        }
    }
}
