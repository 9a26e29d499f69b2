package effectledger.replay.tables;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The matches whose new rows wait in scratch files, to go into the folder together. */
final class Batch {
    // These bound the temporary space that an export needs, and the work that a crash loses.
    private static final long FULL_EVENTS = 500_000;
    private static final int FULL_MATCHES = 1_000;

    /** Each day has a file under way for each table, and each of those takes memory. */
    private static final int FULL_DAYS = 100;

    private final BatchFiles files;
    private final Set<String> begun = new HashSet<>();
    private final Set<@Nullable LocalDate> days = new LinkedHashSet<>();
    private final Set<@Nullable LocalDate> daysOfGrownMatches = new HashSet<>();
    private final List<Path> replacedFiles = new ArrayList<>();
    private long events;
    private int matches;

    Batch(Path scratch) {
        files = new BatchFiles(scratch);
    }

    /** Makes the rows of a match that it has not {@link #begun}. If that fails, the rows made so far are passed over. */
    HeldMatch add(NewEvents newEvents, LongConsumer progress) {
        begun.add(newEvents.matchColumns().match());
        HeldMatch held;
        try (BatchFiles.MatchRows rows = files.of(newEvents.matchColumns())) {
            held = newEvents.tabulate(rows, progress);
        }
        LocalDate day = newEvents.matchColumns().day();
        days.add(day);
        if (newEvents.heldSeq() > 0) {
            daysOfGrownMatches.add(day);
        }
        events += newEvents.events();
        matches++;
        return held;
    }

    /** Files of an older export, which go when the batch is written. */
    void replace(List<Path> olderFiles) {
        replacedFiles.addAll(olderFiles);
    }

    boolean begun(String match) {
        return begun.contains(match);
    }

    /** Whether its files have rows of a match that failed halfway, and so has none in {@code matches}. */
    boolean hasStrayRows() {
        return begun.size() > matches;
    }

    BatchFiles files() {
        return files;
    }

    boolean isEmpty() {
        return matches == 0;
    }

    boolean isFull() {
        return events >= FULL_EVENTS || matches >= FULL_MATCHES || days.size() >= FULL_DAYS;
    }

    Set<@Nullable LocalDate> days() {
        return days;
    }

    /** Whether one of the day's matches had rows before. */
    boolean hasGrownMatch(@Nullable LocalDate day) {
        return daysOfGrownMatches.contains(day);
    }

    List<Path> replacedFiles() {
        return replacedFiles;
    }
}
