package effectledger.engine.recording;

import static java.util.Objects.requireNonNull;

import effectledger.engine.RefusalReason;
import effectledger.engine.effects.LooseTagChanges;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.journal.Journal;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.NameKind;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Records the commands that are about an actor rather than an effect. */
final class ActorRecording {
    private final MatchInPlay match;
    private final Journal journal;
    private final Names names;

    ActorRecording(MatchInPlay match, Names names) {
        this.match = match;
        this.names = names;
        journal = match.journal;
    }

    void spawn(Command command) {
        Event event = spawned(command);
        event.setLooseTags(
                new LooseTagChanges(null, names::tag).add(command.getTags()).counts());
        Set<String> abilities = new TreeSet<>(names.abilities(command.getAbilities()));
        event.setAbilities(abilities.isEmpty() ? null : List.copyOf(abilities));
        emit(command, event, StoredSizes.FIXED + StoredSizes.of(command));
    }

    /** The draft of a spawn, or its refusal. */
    Event spawned(Command command) {
        String id = requireNonNull(command.getActor());
        if (match.state.actor(id) != null) {
            throw new Refusal(RefusalReason.DUPLICATE_ACTOR, id);
        }
        match.sizeLimits.requireRoomForAnActor();
        Event event = journal.draft(EventType.ActorSpawned, id);
        event.setArchetype(command.getArchetype());
        return event;
    }

    void despawn(Command command) {
        journal.emit(draft(EventType.ActorDespawned, command));
    }

    void tag(Command command) {
        LooseTagChanges tags = new LooseTagChanges(match.actor(command.getActor()), names::tag)
                .add(command.getAdd())
                .remove(command.getRemove());
        Event event = draft(EventType.TagsChanged, command);
        event.setLooseTags(tags.counts());
        emit(command, event, tags.growthBytes());
    }

    void grant(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        Set<String> owned = new TreeSet<>(actor.abilities());
        owned.addAll(names.abilities(command.getAdd()));
        command.getRemove().forEach(name -> owned.remove(names.known(NameKind.ability, name)));
        Event event = draft(EventType.AbilitiesChanged, command);
        event.setAbilities(List.copyOf(owned));
        emit(command, event, StoredSizes.texts(owned) - StoredSizes.texts(actor.abilities()));
    }

    void activate(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        String ability = names.spell(NameKind.ability, requireNonNull(command.getAbility()));
        Event event = draft(EventType.AbilityActivated, command);
        event.setAbility(ability);
        emit(command, event, actor.activatedAtMicros(ability) == null ? StoredSizes.numbered(List.of(ability)) : 0);
    }

    /** It changes nothing, even with {@code adopt}: values come by {@code changes} alone. */
    void observe(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        String attribute = names.known(NameKind.attribute, requireNonNull(command.getAttribute()));
        Event event = draft(EventType.Observed, command);
        event.setAttribute(attribute);
        event.setExpected(actor.has(attribute) ? (Double) (double) actor.current(attribute) : null);
        event.setClaimed((double) requireNonNull(command.getValue()));
        journal.emit(event);
    }

    void set(Command command) {
        Event event = draft(EventType.Written, command);
        event.setSource(command.getSource());
        event.setReason(command.getReason());
        emit(command, event, 0);
    }

    void signal(Command command) {
        Event event = draft(EventType.Signal, command);
        event.setSignal(command.getSignal());
        event.setSource(command.getSource());
        event.setEffect(names.spellIfGiven(NameKind.effect, command.getEffect()));
        journal.emit(names.carriedBy(event));
    }

    private Event draft(EventType type, Command command) {
        return journal.draft(type, match.actor(command.getActor()).id());
    }

    private void emit(Command command, Event event, int moreBytes) {
        Results.of(command, event, match, names).requireRoom(moreBytes).emit();
    }
}
