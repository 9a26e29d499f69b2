package effectledger.replay.balance;

import effectledger.replay.Fight;
import effectledger.schemas.Event;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums over one match or many. Damage and healing are whole amounts, overkill, overheal and absorbed included.
 *
 * @param seconds the game time of all the matches together
 * @param effects those that dealt damage or healed, the most damage first
 * @param archetypes by name; actors with none come first, under null
 */
public record Balance(
        long matches,
        double seconds,
        double damage,
        double healing,
        long deaths,
        TimeToKill timeToKill,
        List<EffectSum> effects,
        List<ArchetypeSum> archetypes) {
    public static final Balance EMPTY = new Balance(0, 0, 0, 0, 0, TimeToKill.NONE, List.of(), List.of());

    /** Names ignore letter case, and none at all comes first. */
    public static final Comparator<@Nullable String> BY_NAME = Comparator.nullsFirst(String.CASE_INSENSITIVE_ORDER);

    /**
     * From the first damage that an actor took in a life, to its death. Those who lived are not in it.
     *
     * @param kills the deaths that followed some damage
     * @param meanSeconds null if there were none
     */
    public record TimeToKill(long kills, @Nullable Double meanSeconds) {
        static final TimeToKill NONE = new TimeToKill(0, null);

        TimeToKill plus(TimeToKill other) {
            if (meanSeconds == null || other.meanSeconds == null) {
                return meanSeconds == null ? other : this;
            }
            long both = kills + other.kills;
            return new TimeToKill(both, (meanSeconds * kills + other.meanSeconds * other.kills) / both);
        }
    }

    /** What one effect did. Its name is null for what no effect did. */
    public record EffectSum(@Nullable String effect, long hits, double damage, double healing) {
        EffectSum plus(EffectSum other) {
            return new EffectSum(effect, hits + other.hits, damage + other.damage, healing + other.healing);
        }
    }

    /**
     * How the actors of one archetype fared.
     *
     * @param survivors those who never died
     * @param kills the deaths of others that they caused
     * @param timeToKill how long it took to kill them
     */
    public record ArchetypeSum(
            @Nullable String archetype,
            long actors,
            long survivors,
            long deaths,
            long kills,
            double damage,
            double damageTaken,
            double healing,
            TimeToKill timeToKill) {
        ArchetypeSum plus(ArchetypeSum other) {
            return new ArchetypeSum(
                    archetype,
                    actors + other.actors,
                    survivors + other.survivors,
                    deaths + other.deaths,
                    kills + other.kills,
                    damage + other.damage,
                    damageTaken + other.damageTaken,
                    healing + other.healing,
                    timeToKill.plus(other.timeToKill));
        }
    }

    /** One pass over the fight. */
    public static Balance of(Fight fight) {
        BalanceTally tally = new BalanceTally();
        try (Stream<Event> events = fight.events(1)) {
            events.forEachOrdered(tally::follow);
        }
        return tally.result();
    }

    public Balance plus(Balance other) {
        return of(
                matches + other.matches,
                seconds + other.seconds,
                Stream.concat(effects.stream(), other.effects.stream()),
                Stream.concat(archetypes.stream(), other.archetypes.stream()));
    }

    /** Its sum for the effect, which may be of nothing. */
    public EffectSum effect(@Nullable String name) {
        return effects.stream()
                .filter(sum -> BY_NAME.compare(sum.effect(), name) == 0)
                .findFirst()
                .orElse(new EffectSum(name, 0, 0, 0));
    }

    /** Its sum for the archetype, which may be of nobody. */
    public ArchetypeSum archetype(@Nullable String name) {
        return archetypes.stream()
                .filter(sum -> BY_NAME.compare(sum.archetype(), name) == 0)
                .findFirst()
                .orElse(new ArchetypeSum(name, 0, 0, 0, 0, 0, 0, 0, TimeToKill.NONE));
    }

    static Balance of(long matches, double seconds, Stream<EffectSum> effects, Stream<ArchetypeSum> archetypes) {
        List<EffectSum> byEffect = merged(effects, EffectSum::effect, EffectSum::plus).stream()
                .sorted(Comparator.comparingDouble(EffectSum::damage)
                        .thenComparingDouble(EffectSum::healing)
                        .reversed())
                .toList();
        List<ArchetypeSum> byArchetype = merged(archetypes, ArchetypeSum::archetype, ArchetypeSum::plus);
        return new Balance(
                matches,
                seconds,
                byEffect.stream().mapToDouble(EffectSum::damage).sum(),
                byEffect.stream().mapToDouble(EffectSum::healing).sum(),
                byArchetype.stream().mapToLong(ArchetypeSum::deaths).sum(),
                byArchetype.stream().map(ArchetypeSum::timeToKill).reduce(TimeToKill.NONE, TimeToKill::plus),
                byEffect,
                byArchetype);
    }

    private static <T> List<T> merged(Stream<T> sums, Function<T, @Nullable String> name, BinaryOperator<T> plus) {
        Map<@Nullable String, T> byName = new TreeMap<>(BY_NAME);
        sums.forEachOrdered(sum -> byName.merge(name.apply(sum), sum, plus));
        return List.copyOf(byName.values());
    }
}
