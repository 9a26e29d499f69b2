package effectledger.plumbing.background;

import java.util.concurrent.ThreadFactory;

/** Named daemon threads. It has no logger, since it is used before the log has been given its place. */
public final class Background {
    private Background() {}

    public static Thread start(String name, Runnable work) {
        Thread thread = threads(name).newThread(work);
        thread.start();
        return thread;
    }

    /** For an executor. */
    public static ThreadFactory threads(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
