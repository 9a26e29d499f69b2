package effectledger.processor.decide;

import static java.util.Objects.requireNonNullElseGet;

import effectledger.engine.Rulebook;
import effectledger.plumbing.cluster.Cluster;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rules that one task's starts name. A start must find whatever was published before it was sent, so the task asks
 * where the rules topic ends after it has read the start. One answer serves every start that was read before the
 * question, and the task works on while it comes.
 */
public final class RulesForStarts {
    private final RulebookCache rulebooks;

    /** Never older than the last start that was read. */
    private @Nullable Future<Long> end;

    public RulesForStarts(RulebookCache rulebooks) {
        this.rulebooks = rulebooks;
    }

    /** Call it once starts have been read, and before any of them is decided. It does not wait. */
    public void askAgain() {
        end = rulebooks.askForEnd();
    }

    Optional<Rulebook> find(String nameOrHash) {
        return rulebooks.find(nameOrHash, this::awaitEnd);
    }

    private long awaitEnd() {
        Future<Long> asked = requireNonNullElseGet(end, rulebooks::askForEnd);
        // If it fails, the next try asks again.
        end = null;
        long offset = Cluster.await(asked);
        end = asked;
        return offset;
    }
}
