package effectledger.replay.report;

import effectledger.engine.Conventions;
import effectledger.replay.DisplayNames;
import effectledger.replay.report.Report.Participant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Who is in a report's window, and whose pet each is. */
final class Roster {
    private static final int LONGEST_CHAIN = 16;

    private final Map<String, Participant> participants = new TreeMap<>();
    private final Set<String> withHealth = new HashSet<>();

    void meet(
            String actor,
            Map<String, String> meta,
            @Nullable String player,
            boolean erased,
            @Nullable String archetype) {
        String owner = meta.getOrDefault(Conventions.OWNER_KEY, "");
        String name = Conventions.displayName(actor, meta);
        participants.put(
                actor, new Participant(actor, name, player, archetype, owner.isBlank() ? null : owner, erased));
    }

    void sawHealthOf(String actor) {
        withHealth.add(actor);
    }

    void forget(String actor) {
        participants.remove(actor);
        withHealth.remove(actor);
    }

    List<Participant> all() {
        return List.copyOf(participants.values());
    }

    boolean anyHasHealth() {
        return !withHealth.isEmpty();
    }

    String nameOf(String actor) {
        Participant known = participants.get(actor);
        return known == null || DisplayNames.isBlank(known.name()) ? actor : known.name();
    }

    /** Whether a person plays it. A pet is not one, even if it carries its owner's player id. */
    boolean isPlayer(String actor) {
        Participant known = participants.get(actor);
        return known != null && known.played();
    }

    /** The last in its chain of owners; itself if it has none, or if the chain has no end. */
    String masterOf(String actor) {
        String master = actor;
        for (int step = 0; step < LONGEST_CHAIN; step++) {
            Participant known = participants.get(master);
            if (known == null || known.owner() == null) {
                return master;
            }
            master = known.owner();
        }
        return actor;
    }
}
