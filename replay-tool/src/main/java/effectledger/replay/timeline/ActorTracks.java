package effectledger.replay.timeline;

import effectledger.engine.Conventions;
import effectledger.replay.timeline.Timeline.Participant;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one actor's events draw. An id that spawns again goes on in the same tracks. */
final class ActorTracks {
    private record Held(String effect, int stacks, int uninhibited) {}

    final String id;
    final Map<String, StepTrack> lines = new LinkedHashMap<>();
    final Map<String, StepTrack> stacks = new LinkedHashMap<>();
    final Map<String, OccurrenceTrack> executions = new LinkedHashMap<>();
    final Set<String> killedBy = new HashSet<>();
    long events;

    private final Tracks tracks;
    private final Map<Long, Held> instances = new HashMap<>();
    private final Map<String, Held> totals = new HashMap<>();
    private final Participant atSpawn;
    private @Nullable Long despawnedMicros;
    private long deaths;
    private long findings;

    ActorTracks(String id, Event spawn, Tracks tracks) {
        Command command = spawn.getCommand();
        Map<String, String> meta = command == null ? Map.of() : command.getMeta();
        String player = command == null ? null : command.getPlayer();
        String owner = meta.getOrDefault(Conventions.OWNER_KEY, "");
        this.id = id;
        this.tracks = tracks;
        this.atSpawn = new Participant(
                id,
                meta.get(Conventions.NAME_KEY),
                player,
                spawn.getArchetype(),
                meta.get("team"),
                owner.isBlank() ? null : owner,
                spawn.getTMicros(),
                null,
                0,
                0,
                0,
                command != null && Conventions.hasErasedPlayer(command));
    }

    void add(Event event, long tMicros) {
        events++;
        for (AttributeValue value : event.getChanges()) {
            step(lines, value.getAttribute(), tMicros, value.getBase(), value.getCurrent());
        }
        Long number = event.getInstance();
        InstanceStatus status = event.getStatus();
        String effect = event.getEffect();
        if (number != null && status != null && effect != null) {
            int count = status.getStacks();
            replace(number, new Held(effect, count, status.getInhibited() ? 0 : count), tMicros);
        }
        EventType type = event.getType();
        if (effect != null && Conventions.isExecution(event)) {
            OccurrenceTrack ticks = tracks.open(executions, effect, OccurrenceTrack::new);
            if (ticks != null) {
                ticks.add(tMicros, event.getSeq(), 1);
            }
        }
        switch (type) {
            case EffectExpired, EffectRemoved -> replace(number, null, tMicros);
            case ActorSpawned -> despawnedMicros = null;
            case ActorDespawned -> despawn(tMicros);
            case Finding -> findings++;
            default -> {
                if (Conventions.isDeath(event)) {
                    died(effect);
                }
            }
        }
    }

    boolean played() {
        return atSpawn.played();
    }

    Participant participant() {
        return new Participant(
                id,
                atSpawn.name(),
                atSpawn.player(),
                atSpawn.archetype(),
                atSpawn.team(),
                atSpawn.owner(),
                atSpawn.spawnedMicros(),
                despawnedMicros,
                deaths,
                findings,
                events,
                atSpawn.erased());
    }

    private void replace(@Nullable Long number, @Nullable Held now, long tMicros) {
        Held before = now == null ? instances.remove(number) : instances.put(number, now);
        if (Objects.equals(before, now)) {
            return;
        }
        String effect = Objects.requireNonNullElse(now, before).effect();
        Held none = new Held(effect, 0, 0);
        Held gained = Objects.requireNonNullElse(now, none);
        Held lost = Objects.requireNonNullElse(before, none);
        Held sum = totals.getOrDefault(effect, none);
        Held total = new Held(
                effect,
                sum.stacks() + gained.stacks() - lost.stacks(),
                sum.uninhibited() + gained.uninhibited() - lost.uninhibited());
        totals.compute(effect, (name, old) -> total.stacks() == 0 ? null : total);
        step(stacks, effect, tMicros, total.stacks(), total.uninhibited());
    }

    private void died(@Nullable String effect) {
        deaths++;
        if (effect != null && executions.containsKey(effect)) {
            killedBy.add(effect);
        }
    }

    private void despawn(long tMicros) {
        despawnedMicros = tMicros;
        lines.keySet().forEach(attribute -> step(lines, attribute, tMicros, Float.NaN, Float.NaN));
        totals.keySet().forEach(effect -> step(stacks, effect, tMicros, 0, 0));
        totals.clear();
        instances.clear();
    }

    private void step(Map<String, StepTrack> family, String name, long tMicros, float one, float other) {
        StepTrack steps = tracks.open(family, name, StepTrack::new);
        if (steps != null) {
            steps.add(tMicros, one, other);
        }
    }
}
