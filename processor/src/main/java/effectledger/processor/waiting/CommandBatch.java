package effectledger.processor.waiting;

import effectledger.processor.intake.ReceivedCommand;
import effectledger.schemas.CommandType;
import java.time.Duration;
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
    private static final int FIRST_BYTES = 16 << 10;
    private static final int MOST_BYTES = 1 << 20;

    private record Read(int place, ReceivedCommand command) {}

    private final Map<String, List<Read>> byMatch = new LinkedHashMap<>();
    private final long commitIntervalNanos;
    private double fullBytes = FIRST_BYTES;
    private int count;
    private int bytes;
    private boolean namesRules;

    /** It is full once deciding it would take a commit interval, at the pace of the last one. */
    public CommandBatch(Duration commitInterval) {
        commitIntervalNanos = commitInterval.toNanos();
    }

    public void add(ReceivedCommand received) {
        byMatch.computeIfAbsent(received.match(), match -> new ArrayList<>()).add(new Read(count++, received));
        bytes += sizeOf(received);
        namesRules |= received.command().getType() == CommandType.start
                && received.command().getRules() != null;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public boolean isFull() {
        return bytes >= fullBytes;
    }

    /** Whether it holds a start that names rules. */
    public boolean namesRules() {
        return namesRules;
    }

    /** Empties it. It offers the commands match by match until one is declined, and gives that and the rest in the order of reading. */
    public List<ReceivedCommand> offerTo(Predicate<ReceivedCommand> taker) {
        long began = System.nanoTime();
        List<Read> left = new ArrayList<>();
        for (List<Read> ofMatch : byMatch.values()) {
            for (Read read : ofMatch) {
                if (!left.isEmpty() || !taker.test(read.command())) {
                    left.add(read);
                    bytes -= sizeOf(read.command());
                }
            }
        }
        if (bytes > 0) {
            double tookNanos = Math.max(1, System.nanoTime() - began);
            fullBytes = Math.min(MOST_BYTES, bytes / tookNanos * commitIntervalNanos);
        }
        byMatch.clear();
        count = 0;
        bytes = 0;
        namesRules = false;
        left.sort(Comparator.comparingInt(Read::place));
        return left.stream().map(Read::command).toList();
    }

    private static int sizeOf(ReceivedCommand received) {
        return received.arrival().getValue().remaining();
    }
}
