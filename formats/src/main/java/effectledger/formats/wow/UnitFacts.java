package effectledger.formats.wow;

import effectledger.engine.Conventions;
import effectledger.formats.wow.Line.Aura;
import effectledger.formats.wow.Line.Report;
import effectledger.formats.wow.Line.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a unit's spawn needs, which the log tells only bit by bit, after the unit has begun to act. */
final class UnitFacts {
    private static final long PERCENT = 100;

    private final String id;
    private final List<Aura> opening;
    private final Set<Long> aurasSeen = new HashSet<>();
    private @Nullable String name;
    private @Nullable String reportedOwner;
    private @Nullable String summoner;
    private @Nullable Report firstReport;
    private long changeUntilFirstReport;

    /** @param carried the auras that it was last seen with before its stretch */
    UnitFacts(String id, List<Aura> carried) {
        this.id = id;
        this.opening = new ArrayList<>(carried);
    }

    void summonedBy(String unit) {
        summoner = unit;
    }

    /**
     * Learns from the first line about each aura whether it was up at the start.
     *
     * @param watched whether the log would have shown it being applied at any time since the start
     */
    void aura(Aura aura, boolean watched) {
        long spell = aura.spell().id();
        if (!aurasSeen.add(spell)) {
            return;
        }
        if (aura.begins()) {
            // It had ended unseen.
            opening.removeIf(
                    up -> up.spell().id() == spell && Objects.equals(Unit.idOf(up.source()), Unit.idOf(aura.source())));
        } else if (watched && opening.stream().noneMatch(up -> up.spell().id() == spell)) {
            opening.add(aura.withStacks(1));
        }
    }

    List<Aura> openingAuras() {
        return opening;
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
        if (reportedOwner == null) {
            reportedOwner = report.owner();
        }
    }

    boolean isPlayer() {
        return Unit.isPlayer(id);
    }

    boolean isNamed() {
        return name != null;
    }

    /** A player is nobody's pet, even under mind control. */
    @Nullable
    String owner() {
        String owner = reportedOwner == null ? summoner : reportedOwner;
        return isPlayer() || id.equals(owner) ? null : owner;
    }

    /** Whether the log gives its health in points. Classic logs give a percentage, and plain ones nothing. */
    boolean isMeasured() {
        return firstReport != null && firstReport.maxHealth() != PERCENT;
    }

    String archetype() {
        return WowRules.archetype(isPlayer() ? "Player" : owner() == null ? "Creature" : "Pet", isMeasured());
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
            meta.put(Conventions.NAME_KEY, name);
        }
        String owner = owner();
        if (owner != null) {
            meta.put(Conventions.OWNER_KEY, owner);
        }
        return meta;
    }
}
