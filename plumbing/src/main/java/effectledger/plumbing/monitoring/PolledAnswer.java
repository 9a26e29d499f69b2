package effectledger.plumbing.monitoring;

import effectledger.plumbing.background.Polling;
import effectledger.plumbing.failures.Retries;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The last answer to a question that a thread of its own keeps asking, so that no reader waits for Kafka. Thread-safe. */
final class PolledAnswer<T> {
    private static final Duration ANSWERS_WITHIN = Duration.ofSeconds(10);

    private record Answer<T>(Optional<T> value, long atNanos) {}

    private final Duration interval;
    private volatile @Nullable Answer<T> last;

    private PolledAnswer(Duration interval) {
        this.interval = interval;
    }

    /** Asks at once, and then after each interval until the retries are stopped. */
    static <T> PolledAnswer<T> every(Duration interval, String name, Supplier<Optional<T>> question, Retries retries) {
        PolledAnswer<T> polled = new PolledAnswer<>(interval);
        Polling.start(name, interval, retries, () -> polled.ask(question));
        return polled;
    }

    /** Empty if there is none yet, the last question failed, or the next answer is overdue. */
    Optional<T> answer() {
        Answer<T> answer = last;
        return answer == null
                        || System.nanoTime() - answer.atNanos()
                                > interval.plus(ANSWERS_WITHIN).toNanos()
                ? Optional.empty()
                : answer.value();
    }

    private void ask(Supplier<Optional<T>> question) {
        try {
            last = new Answer<>(question.get(), System.nanoTime());
        } catch (RuntimeException e) {
            last = null;
            throw e;
        }
    }
}
