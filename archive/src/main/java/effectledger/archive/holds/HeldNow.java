package effectledger.archive.holds;

import java.util.Collection;
import java.util.Set;

/** The holds that were in place at one moment. */
public final class HeldNow {
    private final Set<String> files;

    HeldNow(Set<String> files) {
        this.files = files;
    }

    public boolean isEmpty() {
        return files.isEmpty();
    }

    public boolean match(String id) {
        return files.contains(HoldSubject.match(id).file());
    }

    public boolean player(String id) {
        return files.contains(HoldSubject.player(id).file());
    }

    /** Whether a match is held, by its own id or by one of its players. */
    public boolean covers(String match, Collection<String> players) {
        return match(match) || players.stream().anyMatch(this::player);
    }
}
