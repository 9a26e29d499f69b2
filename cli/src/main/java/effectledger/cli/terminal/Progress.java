package effectledger.cli.terminal;

import java.time.Duration;
import java.util.Collection;
import java.util.function.Consumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/**
 * Shows how far long work has come: a bar on a terminal, a plain line every ten seconds anywhere else. Work that ends
 * sooner shows nothing.
 */
public final class Progress implements AutoCloseable {
    private static final Duration BAR_AFTER = Duration.ofSeconds(1);
    private static final Duration BAR_EVERY = Duration.ofMillis(200);
    private static final Duration LINE_EVERY = Duration.ofSeconds(10);
    private static final int WIDTH = 78;
    private static final long UNKNOWN = -1;

    private final Terminal terminal;
    private final String task;
    private final long startNanos = System.nanoTime();
    private final ProgressBar bar;
    private boolean closed;

    private Progress(Terminal terminal, String task, long total, String unit, long unitSize) {
        this.terminal = terminal;
        this.task = task;
        this.bar = ProgressBar.builder()
                .setTaskName(task)
                .setInitialMax(total)
                .setUnit(unit, unitSize)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis((int) (terminal.isInteractive() ? BAR_EVERY : LINE_EVERY).toMillis())
                .continuousUpdate()
                .setConsumer(new DelegatingProgressBarConsumer(drawn -> show(drawn, total), WIDTH))
                .build();
    }

    /** Work of a known number of steps. */
    public static Progress of(Terminal terminal, String task, long total) {
        return new Progress(terminal, task, total, "", 1);
    }

    /** Work on a known number of bytes; 0 stands for a pipe, whose length nobody knows. */
    public static Progress ofBytes(Terminal terminal, String task, long bytes) {
        return new Progress(terminal, task, bytes == 0 ? UNKNOWN : bytes, " kB", 1000);
    }

    /** Work whose size is not known. It shows the time so far. */
    public static Progress of(Terminal terminal, String task) {
        return of(terminal, task, UNKNOWN);
    }

    /** Does something with each item, a step each. */
    public static <T> void forEach(Terminal terminal, String task, Collection<T> items, Consumer<T> action) {
        try (Progress progress = of(terminal, task, items.size())) {
            for (T item : items) {
                action.accept(item);
                progress.bar.step();
            }
        }
    }

    public void stepTo(long steps) {
        bar.stepTo(steps);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        bar.close();
        terminal.eraseStatus();
    }

    private synchronized void show(String drawn, long total) {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
        if (closed || elapsed.compareTo(terminal.isInteractive() ? BAR_AFTER : LINE_EVERY.dividedBy(2)) < 0) {
            return;
        }
        terminal.status(total == UNKNOWN ? task + ": " + elapsed.toSeconds() + " s" : drawn);
    }
}
