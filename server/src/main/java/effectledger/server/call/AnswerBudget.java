package effectledger.server.call;

import effectledger.replay.Budget;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Stops the work on one answer when its client has left or its time is up. The time runs from its making. */
public final class AnswerBudget implements Budget {
    private final Runnable requireClient;
    private final Duration time;
    private final LongSupplier nanoClock;
    private long checkedNanos;
    private long endNanos;

    public AnswerBudget(Runnable requireClient, Duration time, LongSupplier nanoClock) {
        this.requireClient = requireClient;
        this.time = time;
        this.nanoClock = nanoClock;
        this.checkedNanos = nanoClock.getAsLong();
        this.endNanos = checkedNanos + time.toNanos();
    }

    /** Gives back the time since the last check, or on a large ledger no match could be verified. */
    @Override
    public void checkSearch() {
        requireClient.run();
        long now = nanoClock.getAsLong();
        endNanos += now - checkedNanos;
        checkedNanos = now;
    }

    @Override
    public void check() {
        requireClient.run();
        checkedNanos = nanoClock.getAsLong();
        if (checkedNanos - endNanos > 0) {
            // Not a 503, which asks for the same again.
            throw new HttpProblem(
                    HttpStatus.UNPROCESSABLE_CONTENT,
                    "The answer takes longer than the " + time.toSeconds() + " s that this server gives one question."
                            + " A fight file has no such limit: run \"ledger export MATCH --out match.fight\", and put"
                            + " the question to that file. Or raise http.answer.seconds for \"ledger serve\".");
        }
    }
}
