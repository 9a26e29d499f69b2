package effectledger.cli.faults;

import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** A client that gives up on a frozen instance. What it asked for may still be done, and later than what follows. */
final class Impatient {
    private static final int SECONDS = 5;

    private Impatient() {}

    static <T> T call(Callable<T> request) throws Exception {
        FutureTask<T> task = new FutureTask<>(request);
        Thread thread = new Thread(task, "request");
        thread.setDaemon(true);
        thread.start();
        return task.get(SECONDS, TimeUnit.SECONDS);
    }
}
