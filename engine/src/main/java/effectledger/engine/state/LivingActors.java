package effectledger.engine.state;

import effectledger.engine.BrokenHistory;
import effectledger.schemas.ActorState;
import effectledger.schemas.Application;
import effectledger.schemas.Debt;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.OpenSync;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The living actors and their instances, with the two indexes over them kept in step. */
final class LivingActors {
    private static final int MOST_LENT_SLOTS = 16;

    final Schedule schedule;
    final boolean remembersHits;
    final MatchSize size;
    final boolean recorded;

    /** Only those on other actors: an actor's own instances are searched anyway. */
    final SourceFollowers<Long, FoldedInstance> followers = new SourceFollowers<>();

    private final Map<String, FoldedActor> actors = new HashMap<>();
    private Map<List<String>, AttributeSlots> slotsByNames = new HashMap<>();
    private final Set<FoldedActor> syncing = new LinkedHashSet<>();
    private final UnsavedIds unsaved = new UnsavedIds();
    private int added;

    /** @param recorded whether attributes come with their first values, rather than from rules */
    LivingActors(boolean ledgerTicks, boolean remembersHits, boolean recorded) {
        this.recorded = recorded;
        size = new MatchSize(recorded);
        this.remembersHits = remembersHits;
        schedule = new Schedule(ledgerTicks);
    }

    @Nullable
    FoldedActor get(String id) {
        return actors.get(id);
    }

    int count() {
        return actors.size();
    }

    boolean any(Predicate<FoldedActor> test) {
        return actors.values().stream().anyMatch(test);
    }

    List<FoldedActor> byId() {
        return actors.values().stream()
                .sorted(Comparator.comparing(FoldedActor::id))
                .toList();
    }

    /** Spares each scratch match of a recorded one from working out the same slots again. */
    void lendSlotsTo(LivingActors scratch) {
        if (slotsByNames.size() > MOST_LENT_SLOTS) {
            slotsByNames = new HashMap<>();
        }
        scratch.slotsByNames = slotsByNames;
    }

    void restore(ActorState state) {
        add(state);
        unsaved.restored(state.getActor());
    }

    FoldedActor add(ActorState state) {
        List<String> names = AttributeSlots.namesOf(state.getAttributes());
        // A game's lists of attributes are without number, so keeping them all for sharing would be a leak.
        return add(new FoldedActor(
                state,
                recorded ? new AttributeSlots(names) : slotsByNames.computeIfAbsent(names, AttributeSlots::new),
                added++));
    }

    void addCopy(FoldedActor original, Function<FoldedInstance, @Nullable FoldedInstance> recast) {
        add(new FoldedActor(original, recast, added++));
    }

    private FoldedActor add(FoldedActor actor) {
        if (actors.putIfAbsent(actor.id(), actor) != null) {
            throw new BrokenHistory("actor " + actor.id() + " is spawned twice");
        }
        for (int i = 0; i < actor.instances.size(); i++) {
            index(actor.instances.get(i));
        }
        size.resized(actor);
        schedule.addDebtor(actor);
        if (actor.openSync != null) {
            syncing.add(actor);
        }
        return actor;
    }

    void borrow(FoldedActor actor) {
        actors.put(actor.id(), actor);
    }

    void remove(FoldedActor actor) {
        actors.remove(actor.id());
        actor.instances.forEach(this::unindex);
        schedule.removeDebtor(actor);
        size.gone(actor);
        syncing.remove(actor);
        unsaved.gone(actor.id());
    }

    void changed(FoldedActor actor) {
        if (!actor.unsaved) {
            actor.unsaved = true;
            unsaved.changed(actor.id());
        }
    }

    void add(FoldedInstance instance) {
        instance.owner.instances.append(instance);
        index(instance);
        grantsChanged(instance);
    }

    void remove(FoldedInstance instance) {
        instance.owner.instances.drop(instance);
        unindex(instance);
        grantsChanged(instance);
    }

    void setApplication(FoldedInstance instance, Application application) {
        if (!application.getSpec().getGrantTags().equals(instance.spec().getGrantTags())) {
            instance.owner.tagsChanged();
        }
        followers.remove(instance.followingSpec(), instance.number());
        instance.setApplication(application);
        instance.owner.instances.applicationChanged(instance);
        follow(instance);
    }

    void setStatus(FoldedInstance instance, InstanceStatus status) {
        if (!recorded) {
            schedule.set(instance, status);
        }
        if (status.getInhibited() != instance.inhibited()) {
            grantsChanged(instance);
        }
        instance.setStatus(status);
    }

    void setNotes(FoldedInstance instance, InstanceNotes notes) {
        unindex(instance);
        instance.setNotes(notes);
        index(instance);
    }

    void setDebts(FoldedActor actor, List<Debt> debts) {
        schedule.removeDebtor(actor);
        actor.debts = debts;
        schedule.addDebtor(actor);
    }

    void setOpenSync(FoldedActor actor, @Nullable OpenSync sync) {
        if (sync != null) {
            syncing.add(actor);
        } else if (!syncing.remove(actor)) {
            return;
        }
        actor.openSync = sync;
        changed(actor);
    }

    /** After a gap the part that would have ended one may be lost, so the next sync must begin afresh. */
    void endSyncs() {
        List.copyOf(syncing).forEach(actor -> setOpenSync(actor, null));
    }

    void drainChanges(Consumer<FoldedActor> changed, Consumer<String> gone) {
        unsaved.drain(
                actors,
                actor -> {
                    actor.unsaved = false;
                    changed.accept(actor);
                },
                gone);
    }

    private void index(FoldedInstance instance) {
        // In a recorded match, only the ends of checked effects are watched.
        InstanceNotes notes = instance.notes();
        schedule.set(instance, !recorded ? instance.status() : notes == null ? null : NotesFold.watched(notes));
        follow(instance);
    }

    private void follow(FoldedInstance instance) {
        if (!instance.owner.id().equals(instance.source())) {
            followers.add(instance.followingSpec(), instance.number(), instance);
        }
    }

    private void unindex(FoldedInstance instance) {
        schedule.set(instance, null);
        followers.remove(instance.followingSpec(), instance.number());
    }

    private static void grantsChanged(FoldedInstance instance) {
        if (instance.grantsTags()) {
            instance.owner.tagsChanged();
        }
    }
}
