package effectledger.plumbing.streams;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Causes;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running Streams application. A thread that fails is replaced, which aborts its transaction and restores its stores;
 * the application gives up only if its threads keep failing or its setup is wrong. Thread-safe.
 */
public class StreamsApp implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StreamsApp.class);
    private static final int MOST_FAILURES_A_MINUTE = 10;
    private static final Duration STOP_WITHIN = Duration.ofSeconds(20);

    private final String name;
    private final KafkaStreams streams;
    private final RestoreProgress restores;
    private final Retries retries;
    private final Runnable afterStop;
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final Deque<Long> failedAtNanos = new ArrayDeque<>();
    private volatile boolean stopping;

    /**
     * Builds an application, and starts it.
     *
     * @param name what its gauge and its messages call it
     * @param retries those of its processors, which must stop waiting before it can stop
     * @param afterStop frees what its processors shared
     */
    @SuppressWarnings("this-escape") // The handler reads only this class's fields, all set by then.
    public StreamsApp(
            String name,
            Topology topology,
            Map<String, Object> config,
            MeterRegistry meters,
            Retries retries,
            Runnable afterStop) {
        this.name = name;
        this.streams = Cluster.client(() -> new KafkaStreams(topology, new StreamsConfig(config)));
        this.restores = new RestoreProgress(name, meters);
        this.retries = retries;
        this.afterStop = afterStop;
        streams.setGlobalStateRestoreListener(restores);
        streams.setUncaughtExceptionHandler(this::onThreadFailure);
        streams.start();
    }

    /** Whether it is processing, with all of its stores restored. */
    public boolean ready() {
        return state() == KafkaStreams.State.RUNNING;
    }

    /** Why it is not {@link #ready()}, in words that can follow "waiting for"; empty if it is. */
    public final Optional<String> awaited() {
        return ready() ? Optional.empty() : Optional.of(name + " to " + nextStep());
    }

    private String nextStep() {
        if (retries.isRetrying()) {
            return "get an answer from the schema registry or Kafka";
        }
        return restores.underWay().map(left -> "restore " + left).orElseGet(() -> switch (state()) {
            case CREATED, REBALANCING -> "be given its partitions and their committed offsets";
            case RUNNING -> whatIsLeft();
            default -> "be started again";
        });
    }

    /** What keeps it from being {@link #ready()} although it runs. */
    protected String whatIsLeft() {
        return "catch up with what was written before it started";
    }

    public final KafkaStreams.State state() {
        return streams.state();
    }

    public final KafkaStreams streams() {
        return streams;
    }

    /** Completes with the cause if it stops for good by itself. */
    public final CompletableFuture<Throwable> failure() {
        return failure.copy();
    }

    /**
     * Returns once it is {@link #ready()}.
     *
     * @throws BadSetup if its setup has stopped it
     * @throws Unavailable if anything else has, or the time is up
     */
    public final void awaitReady(Duration limit) {
        long start = System.nanoTime();
        while (!ready()) {
            if (failure.isDone()) {
                Throwable cause = failure.join();
                throw cause instanceof BadSetup bad
                        ? bad
                        : new Unavailable("Kafka Streams has stopped: " + cause, cause);
            }
            if (System.nanoTime() - start > limit.toNanos() || !retries.pause(10)) {
                throw new Unavailable("Gave up waiting for " + name + " to " + nextStep() + ".");
            }
        }
    }

    private synchronized StreamThreadExceptionResponse onThreadFailure(Throwable thrown) {
        if (stopping) {
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        }
        long now = System.nanoTime();
        failedAtNanos.removeIf(then -> now - then > TimeUnit.MINUTES.toNanos(1));
        failedAtNanos.add(now);
        Optional<Throwable> lasting = Causes.of(thrown)
                .filter(cause -> cause instanceof BadSetup || cause instanceof Error)
                .findFirst();
        if (lasting.isEmpty() && failedAtNanos.size() <= MOST_FAILURES_A_MINUTE) {
            LOG.warn("Replacing a thread that failed", thrown);
            return StreamThreadExceptionResponse.REPLACE_THREAD;
        }
        failure.complete(lasting.orElse(thrown));
        return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }

    /** Commits what it has done and leaves its group, so that others take over at once. */
    @Override
    public final void close() {
        stopping = true;
        retries.stop();
        streams.close(CloseOptions.timeout(STOP_WITHIN)
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
        afterStop.run();
    }
}
