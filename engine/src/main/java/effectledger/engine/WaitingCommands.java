package effectledger.engine;

import effectledger.schemas.Command;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The commands behind a gap, and whether they have waited long enough. */
final class WaitingCommands {
    private final NavigableMap<Long, Command> bySeq = new TreeMap<>();
    private final NavigableMap<Long, Integer> timeCounts = new TreeMap<>();
    private long bytes;

    void add(long seq, Command command) {
        bySeq.put(seq, command);
        bytes += Sizes.of(command);
        if (command.getTMicros() != null) {
            timeCounts.merge(command.getTMicros(), 1, Integer::sum);
        }
    }

    Command takeFirst() {
        Map.Entry<Long, Command> first = bySeq.firstEntry();
        Command command = first.getValue();
        bySeq.remove(first.getKey());
        bytes -= Sizes.of(command);
        if (command.getTMicros() != null) {
            timeCounts.computeIfPresent(command.getTMicros(), (time, count) -> count == 1 ? null : count - 1);
        }
        return command;
    }

    @Nullable
    Command get(long seq) {
        return bySeq.get(seq);
    }

    boolean isEmpty() {
        return bySeq.isEmpty();
    }

    long firstSeq() {
        return bySeq.firstKey();
    }

    long lastSeq() {
        return bySeq.lastKey();
    }

    long bytes() {
        return bytes;
    }

    List<Command> all() {
        return List.copyOf(bySeq.values());
    }

    boolean outOfPatience() {
        return bySeq.size() >= Limits.WAITING_COMMANDS
                || bytes >= Limits.WAITING_BYTES
                || (!timeCounts.isEmpty()
                        && timeCounts.lastKey() - timeCounts.firstKey() >= Limits.WAITING_SPAN_MICROS);
    }
}
