package effectledger.engine.state;

import effectledger.engine.BrokenHistory;
import effectledger.engine.Conventions;
import effectledger.schemas.ActorState;
import effectledger.schemas.Application;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds an event into the one actor that it changes. It copies results, and computes nothing from rules. */
final class ActorFold {
    private ActorFold() {}

    /** Whether the event changes its actor, rather than only speaking of it. */
    static boolean changesActor(Event event) {
        return switch (event.getType()) {
            case Signal, Finding, Refused, Observed, SpecMade ->
                event.getStatus() != null
                        || event.getDebts() != null
                        || event.getNotes() != null
                        || event.getDraws() > 0
                        || !event.getChanges().isEmpty()
                        || !event.getMagnitudes().isEmpty();
            default -> event.getActor() != null;
        };
    }

    static void fold(Event event, LivingActors living) {
        FoldedActor actor =
                event.getType() == EventType.ActorSpawned ? living.add(spawned(event)) : actor(event, living);
        switch (event.getType()) {
            case ActorDespawned -> {
                living.remove(actor);
                return;
            }
            case EffectExpired, EffectRemoved -> living.remove(instance(actor, part(event.getInstance(), "instance")));
            case AbilityActivated -> actor.activations.put(part(event.getAbility(), "ability"), event.getTMicros());
            default -> foldInstance(event, actor, living);
        }
        if (!event.getLooseTags().isEmpty()) {
            event.getLooseTags().forEach(actor::set);
        }
        if (event.getAbilities() != null) {
            actor.abilities = event.getAbilities();
        }
        if (event.getDebts() != null) {
            living.setDebts(actor, event.getDebts());
        }
        if (event.getOpenSync() != null) {
            living.setOpenSync(actor, event.getOpenSync());
        }
        Command sync = syncAnsweredBy(event);
        if (sync != null && event.getType() == EventType.Written) {
            actor.identify(sync, event.getArchetype());
        }
        if (resizesActor(event)) {
            living.size.resized(actor);
        }
        foldResults(event, actor, living);
        if (event.getNotes() != null) {
            NotesFold.fold(event.getNotes(), actor, living);
        }
        if (event.getType() == EventType.PeriodExecuted || event.getType() == EventType.TickLost) {
            actor.ticks++;
        }
    }

    private static void foldResults(Event event, FoldedActor actor, LivingActors living) {
        stamp(event, actor, living);
        List<Write> writes = event.getWrites();
        for (int i = 0; i < writes.size(); i++) {
            foldWrite(writes.get(i), event, actor, living);
        }
        foldValues(event.getChanges(), event.getMagnitudes(), actor, living);
    }

    /** Makes it the last event that changed the actor. Doing that twice is doing it once. */
    static void stamp(Event event, FoldedActor actor, LivingActors living) {
        if (actor.tMicros != event.getTMicros()) {
            actor.tMicros = event.getTMicros();
            actor.ticks = 0;
            actor.draws = 0;
            actor.hits.clear();
        }
        actor.seq = event.getSeq();
        actor.draws = Math.max(actor.draws, event.getDraws());
        living.changed(actor);
    }

    static void foldValues(
            List<AttributeValue> changes, List<ModifierValue> magnitudes, FoldedActor actor, LivingActors living) {
        for (int i = 0; i < magnitudes.size(); i++) {
            ModifierValue magnitude = magnitudes.get(i);
            instance(actor, magnitude.getInstance()).setMagnitude(magnitude);
        }
        if (living.recorded && actor.gain(changes)) {
            living.size.resized(actor);
        }
        for (int i = 0; i < changes.size(); i++) {
            actor.set(changes.get(i));
        }
    }

    static void foldWrite(Write write, Event event, FoldedActor actor, LivingActors living) {
        if (living.remembersHits) {
            actor.hits.add(event, write);
        }
        List<Share> shares = write.getShares();
        for (int i = 0; i < shares.size(); i++) {
            Share share = shares.get(i);
            if (share.getInstance() != null) {
                FoldedInstance absorber = instance(actor, share.getInstance());
                InstanceStatus status = absorber.nextStatus();
                status.setPool(share.getPoolLeft());
                living.setStatus(absorber, status);
            }
        }
    }

    private static boolean resizesActor(Event event) {
        return switch (event.getType()) {
            case EffectExpired, EffectRemoved, AbilityActivated, AbilitiesChanged, TagsChanged -> true;
            case Written ->
                event.getCommand() != null
                        || event.getAbilities() != null
                        || !event.getLooseTags().isEmpty();
            default -> event.getApplication() != null || event.getDebts() != null;
        };
    }

    /** The last part of a sync ends it even if that part is refused, or the next sync would add to its lists. */
    static void endSyncAnsweredBy(Event event, LivingActors living) {
        Command sync = syncAnsweredBy(event);
        FoldedActor actor = sync == null || sync.getMore() ? null : living.get(part(sync.getActor(), "actor"));
        if (actor != null) {
            living.setOpenSync(actor, null);
        }
    }

    private static @Nullable Command syncAnsweredBy(Event event) {
        Command command = event.getCommand();
        return command != null && command.getType() == CommandType.sync ? command : null;
    }

    private static void foldInstance(Event event, FoldedActor actor, LivingActors living) {
        Application application = event.getApplication();
        InstanceStatus status = event.getStatus();
        if (application == null && status == null) {
            return;
        }
        long number = part(event.getInstance(), "instance");
        boolean applied = event.getType() == EventType.EffectApplied;
        if (applied && actor.instance(number) == null) {
            living.add(new FoldedInstance(
                    actor, number, event.getSeq(), part(application, "application"), part(status, "status")));
            return;
        }
        FoldedInstance instance = instance(actor, number);
        if (applied) {
            instance.reapplied(event.getSeq());
        }
        if (application != null) {
            living.setApplication(instance, application);
        }
        if (status != null) {
            living.setStatus(instance, status);
        }
    }

    private static ActorState spawned(Event event) {
        Command spawn = part(event.getCommand(), "command");
        return new ActorState(
                part(event.getActor(), "actor"),
                spawn.getPlayer(),
                event.getArchetype(),
                spawn.getMeta(),
                event.getChanges(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                event.getSeq(),
                event.getTMicros(),
                0,
                0,
                null,
                List.of(),
                null,
                List.of(),
                Conventions.hasErasedPlayer(spawn));
    }

    private static FoldedActor actor(Event event, LivingActors living) {
        FoldedActor actor = living.get(part(event.getActor(), "actor"));
        if (actor == null) {
            throw new BrokenHistory("event " + event.getSeq() + " changes " + event.getActor() + ", who is not there");
        }
        return actor;
    }

    static FoldedInstance instance(FoldedActor actor, long number) {
        FoldedInstance instance = actor.instance(number);
        if (instance == null) {
            throw new BrokenHistory("actor " + actor.id() + " has no instance " + number);
        }
        return instance;
    }

    static <T> T part(@Nullable T value, String field) {
        if (value == null) {
            throw new BrokenHistory("an event lacks its " + field);
        }
        return value;
    }
}
