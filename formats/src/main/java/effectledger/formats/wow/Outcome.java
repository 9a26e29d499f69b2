package effectledger.formats.wow;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whether the player who wrote the log won a fight. */
final class Outcome {
    private static final Set<String> RESULTS = Set.of("0", "1");
    private static final int MOST_COMBATANTS = 100;

    private final Map<String, String> teams = new HashMap<>();
    private @Nullable String writer;
    private Line.@Nullable FightEnd end;
    private boolean teamsChange;

    void follow(Line line) {
        if (line.action() instanceof Line.Combatant combatant && teams.size() < MOST_COMBATANTS) {
            teams.put(combatant.player(), combatant.team());
        } else if (line.action() instanceof Line.Deed deed) {
            notice(deed.source());
            notice(deed.target());
        } else if (line.action() instanceof Line.FightStart start) {
            teamsChange = start.arena() && start.title().contains("Solo Shuffle");
        } else if (line.action() instanceof Line.FightEnd last) {
            end = last;
        }
    }

    /** {@code won} or {@code lost}; null if the log does not say. */
    @Nullable
    String word() {
        if (end == null || !RESULTS.contains(end.result()) || teamsChange) {
            return null;
        }
        String winning = end.arena() ? teams.get(writer) : "1";
        return winning == null ? null : winning.equals(end.result()) ? "won" : "lost";
    }

    private void notice(Line.@Nullable Unit unit) {
        // The first, since a player under the writer's mind control is marked as theirs too.
        if (writer == null && unit != null && unit.mine() && Line.Unit.isPlayer(unit.id())) {
            writer = unit.id();
        }
    }
}
