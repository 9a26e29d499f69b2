package effectledger.plumbing.plugins;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import effectledger.engine.Plugins;
import effectledger.engine.plugin.Calculation;
import effectledger.plumbing.background.Background;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs work that calls plug-ins on another thread, so that its caller can walk away from a call that never returns.
 * Java cannot stop that thread. If the call does return, the thread unwinds and does nothing more. Thread-safe.
 */
public final class PluginWatchdog {
    /** With this many threads stuck in one plug-in, it is called for no match until one of them returns. */
    static final int MOST_STUCK = 64;
    /** The same, for those that got stuck since its last sound call: it then seems to hang whatever the match. */
    static final int MOST_STUCK_IN_A_ROW = 8;

    private static final Logger LOG = LoggerFactory.getLogger(PluginWatchdog.class);
    /** Patience is counted in looks, so that a pause of the whole process uses up only one. */
    private static final int LOOKS = 10;
    /** How long after its stuck call came back a match may try the plug-in again. */
    private static final long BARRED_NANOS = Duration.ofMinutes(10).toNanos();

    private static final ThreadLocal<Work> WORK_OF_THREAD = new ThreadLocal<>();

    private final Plugins watched;
    private final boolean anyInstalled;
    private final List<Call> givenUp = new CopyOnWriteArrayList<>();
    private final Executor threads = Executors.newCachedThreadPool(Background.threads("plug-ins"));

    public PluginWatchdog(Plugins installed) {
        anyInstalled = !installed.all(Calculation.class).isEmpty();
        watched = WatchedPlugins.of(installed, this);
    }

    /** What to compile rules with. A call outside {@link #run} is not watched. */
    public Plugins plugins() {
        return watched;
    }

    /**
     * Does the work, however long it takes, and passes on its result, its exception and the caller's interrupt.
     *
     * @param timeout for one call of a plug-in
     * @throws PluginStuck if a call took longer; or at once on a call that this match was stuck in before. The plug-in
     *     can still reach the match state that it was given, so the caller must drop that state.
     */
    public <T> T run(String match, Duration timeout, Supplier<T> task) {
        if (!anyInstalled) {
            return task.get();
        }
        Work work = new Work(match);
        FutureTask<T> result = new FutureTask<>(() -> work.perform(task));
        threads.execute(result);
        try {
            return await(work, result, timeout);
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            if (cause instanceof Unwinding unwinding) {
                throw unwinding.reason;
            }
            if (cause instanceof Error error) {
                throw error;
            }
            throw cause instanceof RuntimeException failure ? failure : new IllegalStateException(cause);
        }
    }

    /** Notes that this thread is about to call a plug-in. Run the result when the call is over. */
    Runnable enter(String plugin) {
        Work work = WORK_OF_THREAD.get();
        if (work == null) {
            return () -> {};
        }
        if (!givenUp.isEmpty()) {
            refuseIfBarred(work.match, plugin);
        }
        return work.enter(plugin);
    }

    private <T> T await(Work work, FutureTask<T> result, Duration timeout) throws ExecutionException {
        boolean interrupted = false;
        Call seen = null;
        int looks = 0;
        try {
            while (true) {
                try {
                    return result.get(timeout.toNanos() / LOOKS, NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                    work.interrupt();
                } catch (TimeoutException e) {
                    Call now = work.call();
                    looks = now != null && now.equals(seen) ? looks + 1 : 0;
                    seen = now;
                    if (now != null && looks >= LOOKS && work.giveUp(now)) {
                        throw new PluginStuck(
                                "the plug-in %s did not return within %d ms".formatted(now.plugin, timeout.toMillis()));
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void refuseIfBarred(String match, String plugin) {
        long now = System.nanoTime();
        givenUp.removeIf(call -> call.returned && now - call.returnedAt > BARRED_NANOS);
        List<Call> calls =
                givenUp.stream().filter(call -> call.plugin.equals(plugin)).toList();
        if (calls.stream().anyMatch(call -> call.match.equals(match))) {
            throw new Unwinding("the plug-in %s did not return earlier in this match".formatted(plugin));
        }
        List<Call> stuck = calls.stream().filter(call -> !call.returned).toList();
        if (stuck.size() >= MOST_STUCK
                || stuck.stream().filter(call -> !call.pluginWorkedSince).count() >= MOST_STUCK_IN_A_ROW) {
            throw new Unwinding("the plug-in %s is stuck in %d other matches".formatted(plugin, stuck.size()));
        }
    }

    private void noteWorking(String plugin) {
        for (Call call : givenUp) {
            if (call.plugin.equals(plugin)) {
                call.pluginWorkedSince = true;
            }
        }
    }

    /** One {@link #run}, as its two threads share it. */
    private final class Work {
        private final String match;
        private @Nullable Thread thread;
        private @Nullable Call call;
        private boolean interrupted;
        private boolean abandoned;

        Work(String match) {
            this.match = match;
        }

        <T> T perform(Supplier<T> task) {
            WORK_OF_THREAD.set(this);
            runsOn(Thread.currentThread());
            try {
                return task.get();
            } finally {
                runsOn(null);
                WORK_OF_THREAD.remove();
            }
        }

        synchronized Runnable enter(String plugin) {
            Call entered = new Call(match, plugin);
            call = entered;
            return () -> leave(entered);
        }

        synchronized @Nullable Call call() {
            return call;
        }

        synchronized void interrupt() {
            interrupted = true;
            if (thread != null) {
                thread.interrupt();
            }
        }

        /** False if the call has just returned. */
        synchronized boolean giveUp(Call stuck) {
            if (!stuck.equals(call) || thread == null) {
                return false;
            }
            abandoned = true;
            givenUp.add(stuck);
            Throwable where = new Throwable("where it is");
            where.setStackTrace(thread.getStackTrace());
            LOG.error("The plug-in {} does not return, and is given up for its match", stuck.plugin, where);
            interrupt();
            return true;
        }

        private synchronized void runsOn(@Nullable Thread current) {
            thread = current;
            if (interrupted) {
                interrupt();
            }
        }

        private synchronized void leave(Call left) {
            call = null;
            if (abandoned) {
                left.returnedAt = System.nanoTime();
                left.returned = true;
                throw new Unwinding("the plug-in returned too late");
            }
            noteWorking(left.plugin);
        }
    }

    private static final class Call {
        final String match;
        final String plugin;
        volatile long returnedAt;
        volatile boolean returned;
        volatile boolean pluginWorkedSince;

        Call(String match, String plugin) {
            this.match = match;
            this.plugin = plugin;
        }
    }

    /** An error, because the engine would record an exception as the plug-in's own, which no re-run would repeat. */
    private static final class Unwinding extends Error {
        private static final long serialVersionUID = 1;

        final PluginStuck reason;

        Unwinding(String message) {
            super(message, null, false, false);
            reason = new PluginStuck(message);
        }
    }
}
