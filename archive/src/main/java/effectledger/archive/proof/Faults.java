package effectledger.archive.proof;

import effectledger.archive.manifest.MatchTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The faults found so far: the first of each match, and no more than a verdict lists. */
final class Faults {
    private final List<ArchiveFault> general = new ArrayList<>();
    private final Map<String, ArchiveFault> byMatch = new LinkedHashMap<>();
    private final MatchTable faulty = new MatchTable(1);
    private long count;

    void add(ArchiveFault fault) {
        String match = fault.match();
        if (match != null && has(match)) {
            return;
        }
        count++;
        boolean room = general.size() + byMatch.size() < ArchiveVerdict.MOST_FAULTS;
        if (match != null) {
            faulty.put(match, 1);
            if (room) {
                byMatch.put(match, fault);
            }
        } else if (room) {
            general.add(fault);
        }
    }

    boolean has(String match) {
        return faulty.get(match)[0] != 0;
    }

    void withdraw(String match) {
        if (has(match)) {
            count--;
            faulty.put(match, 0);
            byMatch.remove(match);
        }
    }

    long count() {
        return count;
    }

    List<ArchiveFault> listed() {
        return Stream.concat(general.stream(), byMatch.values().stream()).toList();
    }
}
