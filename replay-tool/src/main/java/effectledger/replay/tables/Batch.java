package effectledger.replay.tables;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The matches whose new rows wait in the database, to be written together. */
final class Batch {
    // These bound the temporary space that an export needs, and the work that a crash loses.
    private static final long FULL_EVENTS = 500_000;
    private static final int FULL_MATCHES = 1_000;

    private final Set<@Nullable LocalDate> days = new LinkedHashSet<>();
    private final Set<@Nullable LocalDate> daysOfGrownMatches = new HashSet<>();
    private final List<Path> replacedFiles = new ArrayList<>();
    private long events;
    private int matches;

    /** The match's files of an older export, if it has any, go when the batch is written. */
    void add(NewEvents loaded, List<Path> olderFiles) {
        LocalDate day = loaded.matchColumns().day();
        days.add(day);
        if (loaded.heldSeq() > 0) {
            daysOfGrownMatches.add(day);
        }
        replacedFiles.addAll(olderFiles);
        events += loaded.events();
        matches++;
    }

    boolean isEmpty() {
        return matches == 0;
    }

    boolean isFull() {
        return events >= FULL_EVENTS || matches >= FULL_MATCHES;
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
