package effectledger.replay.balance;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Conventions;
import effectledger.engine.encoding.Micros;
import effectledger.replay.balance.Balance.ArchetypeSum;
import effectledger.replay.balance.Balance.EffectSum;
import effectledger.replay.balance.Balance.TimeToKill;
import effectledger.replay.measure.Impact;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Folds one match's events, from its start, into its {@link Balance}. */
public final class BalanceTally {
    private final Map<@Nullable String, EffectSum> effects = new TreeMap<>(Balance.BY_NAME);
    private final Map<@Nullable String, Kind> archetypes = new TreeMap<>(Balance.BY_NAME);
    /** An actor stays after its despawn, since what it applied may still hit. */
    private final Map<String, Life> actors = new HashMap<>();

    private long startMicros;
    private long clockMicros;

    public void follow(Event event) {
        clockMicros = event.getTMicros();
        if (event.getType() == EventType.MatchStarted) {
            startMicros = clockMicros;
        } else if (event.getType() == EventType.ActorSpawned) {
            Kind kind = archetypes.computeIfAbsent(event.getArchetype(), name -> new Kind());
            kind.actors++;
            actors.put(requireNonNull(event.getActor()), new Life(kind));
        }
        Life target = actors.get(event.getActor());
        if (target != null) {
            Impact.forEachOf(event, impact -> count(impact, target));
            if (Conventions.isDeath(event)) {
                countDeath(target, actors.get(event.getSource()));
            }
        }
    }

    public Balance result() {
        return Balance.of(
                1,
                Micros.seconds(clockMicros - startMicros),
                effects.values().stream(),
                archetypes.entrySet().stream().map(entry -> entry.getValue().sum(entry.getKey())));
    }

    private void count(Impact impact, Life target) {
        String effect = impact.event().getEffect();
        double damage = impact.isDamage() ? impact.amount() : 0;
        double healing = impact.isDamage() ? 0 : impact.amount();
        effects.merge(effect, new EffectSum(effect, 1, damage, healing), EffectSum::plus);
        target.kind.damageTaken += damage;
        Life source = actors.get(impact.event().getSource());
        if (source != null) {
            source.kind.damage += damage;
            source.kind.healing += healing;
        }
        // A hit on a corpse begins no life, nor does a killing blow that is told after the death.
        boolean hurts = impact.isDamage() && impact.effective() + impact.absorbed() > 0;
        if (hurts && target.firstHitMicros == null && !Objects.equals(target.diedMicros, clockMicros)) {
            target.firstHitMicros = clockMicros;
        }
    }

    private void countDeath(Life victim, @Nullable Life killer) {
        Kind kind = victim.kind;
        kind.deaths++;
        kind.fallen += victim.diedMicros == null ? 1 : 0;
        if (victim.firstHitMicros != null) {
            kind.timeToKill =
                    kind.timeToKill.plus(new TimeToKill(1, Micros.seconds(clockMicros - victim.firstHitMicros)));
        }
        victim.firstHitMicros = null;
        victim.diedMicros = clockMicros;
        if (killer != null && !killer.equals(victim)) {
            killer.kind.kills++;
        }
    }

    private static final class Life {
        final Kind kind;

        @Nullable
        Long firstHitMicros;

        @Nullable
        Long diedMicros;

        Life(Kind kind) {
            this.kind = kind;
        }
    }

    private static final class Kind {
        long actors;
        long fallen;
        long deaths;
        long kills;
        double damage;
        double damageTaken;
        double healing;
        TimeToKill timeToKill = TimeToKill.NONE;

        ArchetypeSum sum(@Nullable String name) {
            return new ArchetypeSum(
                    name, actors, actors - fallen, deaths, kills, damage, damageTaken, healing, timeToKill);
        }
    }
}
