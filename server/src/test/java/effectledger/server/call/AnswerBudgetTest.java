package effectledger.server.call;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.replay.Budget;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class AnswerBudgetTest {
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void aSearchAmongOtherMatchesTakesNoneOfTheTime() {
        Budget budget = new AnswerBudget(() -> {}, Duration.ofSeconds(3), nanos::get);
        for (int event = 0; event < 3; event++) {
            pass(Duration.ofMinutes(5));
            budget.checkSearch();
            pass(Duration.ofSeconds(1));
            budget.check();
        }

        pass(Duration.ofSeconds(1));
        assertThatThrownBy(budget::check).hasMessageContaining("3 s");
    }

    @Test
    void aSearchStopsWithItsClient() {
        Runnable gone = () -> {
            throw new IllegalStateException("left");
        };
        assertThatThrownBy(new AnswerBudget(gone, Duration.ofHours(1), nanos::get)::checkSearch)
                .hasMessage("left");
    }

    private void pass(Duration time) {
        nanos.addAndGet(time.toNanos());
    }
}
