package effectledger.replay.report;

import effectledger.replay.measure.RequiredFields;
import effectledger.replay.report.Report.DeathCount;
import effectledger.schemas.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps players' deaths apart from the others', which can outnumber them a hundred to one. */
final class DeathTally {
    private record Kind(String name, @Nullable String owner) {}

    private final List<Death> all = new ArrayList<>();
    private final List<Death> ofPlayers = new ArrayList<>();
    private final Map<Kind, Long> ofOthers = new LinkedHashMap<>();
    private long count;
    private long playerCount;

    void died(Event signal, Roster roster, Supplier<Death> recap) {
        String actor = RequiredFields.actor(signal);
        if (++count <= Report.MOST_LISTED) {
            all.add(recap.get());
        }
        if (!roster.isPlayer(actor)) {
            String master = roster.masterOf(actor);
            ofOthers.merge(new Kind(roster.nameOf(actor), master.equals(actor) ? null : master), 1L, Long::sum);
        } else if (++playerCount <= Report.MOST_LISTED) {
            ofPlayers.add(recap.get());
        }
    }

    long count() {
        return count;
    }

    List<Death> listed() {
        return List.copyOf(all);
    }

    long playerCount() {
        return playerCount;
    }

    List<Death> ofPlayers() {
        return List.copyOf(ofPlayers);
    }

    List<DeathCount> ofOthers() {
        return ofOthers.entrySet().stream()
                .map(entry -> new DeathCount(entry.getKey().name, entry.getKey().owner, entry.getValue()))
                .sorted(Comparator.comparingLong(DeathCount::count).reversed())
                .toList();
    }
}
