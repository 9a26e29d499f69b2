package effectledger.engine.decide;

import effectledger.engine.Limits;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.Settling;
import effectledger.engine.effects.SizeLimits;
import effectledger.engine.effects.SpecCopies;
import effectledger.engine.effects.Specs;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Attribute;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.ArchetypeRule;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.CueMoment;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.Spec;
import effectledger.schemas.TagCount;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The commands {@code spawn} and {@code despawn}. */
final class SpawnCommands {
    private static final ArchetypeRule PLAIN = new ArchetypeRule("", null, Map.of(), List.of(), List.of(), List.of());

    private final MatchInPlay match;
    private final Journal journal;
    private final Specs specs;
    private final AbilityCommands abilities;

    SpawnCommands(MatchInPlay match, Specs specs, AbilityCommands abilities) {
        this.match = match;
        this.specs = specs;
        this.abilities = abilities;
        journal = match.journal;
    }

    void spawn(Command command) {
        String id = Objects.requireNonNull(command.getActor());
        if (match.state.actor(id) != null) {
            throw new Refusal(RefusalReason.DUPLICATE_ACTOR, id);
        }
        ArchetypeRule archetype = command.getArchetype() == null
                ? PLAIN
                : MatchInPlay.named(match.book.archetypes, command.getArchetype(), RefusalReason.UNKNOWN_ARCHETYPE);
        UnknownNames unknown = new UnknownNames(match);
        Set<String> owned = new TreeSet<>(abilities.declared(archetype.getAbilities(), unknown));
        owned.addAll(abilities.declared(command.getAbilities(), unknown));

        Event event = journal.draft(EventType.ActorSpawned, id);
        event.setArchetype(command.getArchetype() == null ? null : archetype.getName());
        event.setChanges(startingValues(archetype, command, unknown));
        event.setLooseTags(startingTags(archetype, command));
        event.setAbilities(owned.isEmpty() ? null : List.copyOf(owned));
        checkLimits(event, command, owned);
        journal.emit(event);

        FoldedActor actor = match.actor(id);
        new Settling(match, actor).spawned(event).finish();
        unknown.raise(id);
        match.followUps.queue(archetype.getEffects(), specs.parent(command, actor, List.of()), actor);
    }

    /** Its instances go with no follow-ups. Whatever read it live is told the last values, while they can be read. */
    void despawn(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        List<Event> partings = new ArrayList<>();
        long bytes = 0;
        for (FoldedInstance follower : match.state.instancesFollowing(actor)) {
            Event event = journal.draft(EventType.Recalculated, follower);
            Spec spec = specs.parted(follower.spec(), actor, follower.owner.heldTags());
            event.setApplication(SpecCopies.withSpec(follower.application(), spec));
            bytes = addParting(event, partings, bytes);
        }
        for (HeldSpec held : match.state.specsFollowing(actor)) {
            Spec spec = held.getSpec();
            if (held.getExpiresAtMicros() >= match.nowMicros()) {
                Event event = journal.draft(EventType.Recalculated);
                event.setEffect(spec.getEffect());
                event.setSource(spec.getSource());
                event.setHeldSpec(new HeldSpec(
                        held.getId(), specs.parted(spec, actor, List.of()), held.getExpiresAtMicros(), null));
                bytes = addParting(event, partings, bytes);
            }
        }
        journal.emit(journal.draft(EventType.ActorDespawned, actor.id()));
        for (FoldedInstance instance : actor.instances) {
            if (!instance.inhibited()) {
                journal.cues(
                        instance.effectIn(match.book), CueMoment.removed, journal.draft(EventType.Signal, instance));
            }
        }
        partings.forEach(journal::emit);
    }

    /** Gives the bytes of them all. None can be dropped, so too many refuse the despawn while it has changed nothing. */
    private long addParting(Event parting, List<Event> partings, long bytesSoFar) {
        match.heartbeat.step();
        partings.add(parting);
        long bytes = bytesSoFar + StoredSizes.of(parting);
        if (!journal.size.hasRoomFor(partings.size(), bytes)) {
            throw new Refusal(RefusalReason.LIMIT, "too many effects read this actor live; remove some of them first");
        }
        return bytes;
    }

    /** The rules' Bases, then the archetype's, then the command's. They are clamped as the spawn settles. */
    private List<AttributeValue> startingValues(ArchetypeRule archetype, Command command, UnknownNames unknown) {
        Map<String, Float> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        given.putAll(new TreeMap<>(archetype.getAttributes()));
        new TreeMap<>(command.getAttributes()).forEach((name, base) -> {
            Attribute attribute = unknown.findOrLeaveOut(match.book.attributes, name, RefusalReason.UNKNOWN_ATTRIBUTE);
            if (attribute != null && !attribute.isIn(archetype)) {
                throw new Refusal(RefusalReason.UNKNOWN_ATTRIBUTE, name);
            }
            given.put(name, base);
        });
        List<AttributeValue> values = new ArrayList<>();
        for (Attribute attribute : match.book.attributes.inOrder()) {
            if (attribute.isIn(archetype)) {
                float base = attribute.isMeta() ? 0 : given.getOrDefault(attribute.name, attribute.rule.getBase()) + 0f;
                values.add(new AttributeValue(attribute.name, base, base));
            }
        }
        return values;
    }

    private List<TagCount> startingTags(ArchetypeRule archetype, Command command) {
        Map<String, Integer> counts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        archetype.getTags().forEach(tag -> counts.merge(match.book.tag(tag), 1, Integer::sum));
        command.getTags().forEach(tag -> counts.merge(match.book.tag(tag), 1, Integer::sum));
        return FoldedActor.counted(counts);
    }

    private void checkLimits(Event spawned, Command command, Set<String> owned) {
        match.sizeLimits.requireRoomForAnActor();
        int bytes = StoredSizes.FIXED
                + StoredSizes.of(command)
                + StoredSizes.numbered(spawned.getChanges().stream()
                        .map(AttributeValue::getAttribute)
                        .toList())
                + StoredSizes.numbered(
                        spawned.getLooseTags().stream().map(TagCount::getTag).toList())
                + StoredSizes.texts(owned);
        if (bytes > Limits.ACTOR_BYTES) {
            throw new Refusal(RefusalReason.LIMIT, SizeLimits.ACTOR_TOO_LARGE);
        }
        match.sizeLimits.requireInMatch(bytes);
    }
}
