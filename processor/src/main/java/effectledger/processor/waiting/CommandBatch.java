package effectledger.processor.waiting;

import effectledger.processor.intake.ReceivedCommand;
import effectledger.schemas.CommandType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The commands that a task has just read, by match. Order matters only within a match, and a match that decides several
 * commands in a row finds its actors in the CPU's cache. A batch is only in memory, so it must be emptied before a commit.
 */
public final class CommandBatch {
    /** Some thousands of commands: about as many as a thread decides between two commits. */
    private static final int FULL_BYTES = 256 << 10;

    private record Read(int place, ReceivedCommand command) {}

    private final Map<String, List<Read>> byMatch = new LinkedHashMap<>();
    private int count;
    private int bytes;
    private boolean namesRules;

    public void add(ReceivedCommand received) {
        byMatch.computeIfAbsent(received.match(), match -> new ArrayList<>()).add(new Read(count++, received));
        bytes += received.arrival().getValue().remaining();
        namesRules |= received.command().getType() == CommandType.start
                && received.command().getRules() != null;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public boolean isFull() {
        return bytes >= FULL_BYTES;
    }

    /** Whether it holds a start that names rules. */
    public boolean namesRules() {
        return namesRules;
    }

    /** Offers the commands match by match until one is declined, and gives that and the rest in the order of reading. */
    public List<ReceivedCommand> offerTo(Predicate<ReceivedCommand> taker) {
        List<Read> left = new ArrayList<>();
        for (List<Read> ofMatch : byMatch.values()) {
            for (Read read : ofMatch) {
                if (!left.isEmpty() || !taker.test(read.command())) {
                    left.add(read);
                }
            }
        }
        left.sort(Comparator.comparingInt(Read::place));
        return left.stream().map(Read::command).toList();
    }
}
