package effectledger.formats.wow;

import effectledger.formats.wow.Line.Report;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a unit's spawn needs, which the log tells only bit by bit, after the unit has begun to act. */
final class UnitFacts {
    private static final long PERCENT = 100;

    private final String id;
    private @Nullable String name;
    private @Nullable String owner;
    private @Nullable Report firstReport;
    private long changeUntilFirstReport;

    UnitFacts(String id) {
        this.id = id;
    }

    void named(String text) {
        // The client writes these until the server has told it the name.
        if (!text.equals("nil") && (name == null || name.equals("Unknown"))) {
            name = text;
        }
    }

    void hit(Line.Hit hit) {
        if (firstReport == null) {
            changeUntilFirstReport += hit.change();
        }
    }

    void reported(Report report) {
        if (firstReport == null) {
            firstReport = report;
        }
        if (owner == null) {
            owner = report.owner();
        }
    }

    boolean isPlayer() {
        return id.startsWith("Player-");
    }

    /** Whether the log gives its health in points. Classic logs give a percentage, and plain ones nothing. */
    boolean isMeasured() {
        return firstReport != null && firstReport.maxHealth() != PERCENT;
    }

    String archetype() {
        return WowRules.archetype(isPlayer() ? "Player" : owner == null ? "Creature" : "Pet", isMeasured());
    }

    /** Its first report, with the hits up to then taken back, so that those hits neither kill it nor miss it. */
    Map<String, Float> startingBases() {
        if (firstReport == null || !isMeasured()) {
            return Map.of();
        }
        long health = Math.max(0, Math.min(firstReport.health() - changeUntilFirstReport, firstReport.maxHealth()));
        return Map.of(WowRules.MAX_HEALTH, (float) firstReport.maxHealth(), WowRules.HEALTH, (float) health);
    }

    Map<String, String> meta() {
        Map<String, String> meta = new LinkedHashMap<>();
        if (name != null) {
            meta.put("name", name);
        }
        if (owner != null) {
            meta.put("owner", owner);
        }
        return meta;
    }
}
