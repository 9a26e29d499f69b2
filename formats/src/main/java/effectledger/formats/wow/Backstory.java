package effectledger.formats.wow;

import effectledger.formats.wow.Line.Aura;
import effectledger.formats.wow.Line.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the log so far tells a fight that is about to begin: the auras that are up, and who summoned whom. */
final class Backstory {
    /** Past these the oldest are forgotten: a unit that walks out of range is never heard of again. */
    private static final int MOST_UNITS = 10_000;

    private static final int MOST_AURAS = 200;

    private record AuraKey(@Nullable String source, long spell) {}

    private final Map<String, Map<AuraKey, Aura>> auras = new LinkedHashMap<>();
    private final Map<String, Unit> summoners = new LinkedHashMap<>();
    private boolean namesShields;

    void follow(Line line) {
        if (line.action() instanceof Aura aura) {
            change(aura);
        } else if (line.action() instanceof Line.Summon summon) {
            remember(summoners, summon.target().id(), summon.source(), MOST_UNITS);
        } else if (line.action() instanceof Line.Hit hit) {
            namesShields |= !hit.shields().isEmpty();
        } else if (line.action() instanceof Line.Break) {
            loseSight();
        }
    }

    /** Forgets the auras, since any of them may have ended unseen. */
    void loseSight() {
        auras.clear();
    }

    /** Each with its count of stacks, oldest first. */
    List<Aura> aurasOn(String unit) {
        return List.copyOf(auras.getOrDefault(unit, Map.of()).values());
    }

    @Nullable
    Unit summonerOf(String unit) {
        return summoners.get(unit);
    }

    /** Whether the log has lines for shields. Old ones only say on a hit how much of it was absorbed. */
    boolean namesShields() {
        return namesShields;
    }

    private void change(Aura aura) {
        Map<AuraKey, Aura> up = auras.getOrDefault(aura.target().id(), new LinkedHashMap<>());
        AuraKey key = new AuraKey(Unit.idOf(aura.source()), aura.spell().id());
        if (aura.isGone() && aura.source() == null && !up.containsKey(key)) {
            // Once a caster has left, the log no longer names it.
            up.keySet().removeIf(other -> other.spell == key.spell);
        } else if (aura.isGone()) {
            up.remove(key);
        } else if (aura.stacks() != null || !up.containsKey(key)) {
            remember(up, key, aura.stacks() == null ? aura.withStacks(1) : aura, MOST_AURAS);
        }
        auras.remove(aura.target().id());
        if (!up.isEmpty()) {
            remember(auras, aura.target().id(), up, MOST_UNITS);
        }
    }

    private static <K, V> void remember(Map<K, V> oldestFirst, K key, V value, int most) {
        oldestFirst.put(key, value);
        if (oldestFirst.size() > most) {
            oldestFirst.remove(oldestFirst.keySet().iterator().next());
        }
    }
}
