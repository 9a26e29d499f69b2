package effectledger.engine.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.effects.Deadlines;
import effectledger.engine.effects.RemovalReason;
import effectledger.engine.rehearsal.Range;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What could rightly come of a command, given its own writes and modifiers. Each is worked out when first asked for. */
final class Outcomes {
    private final Hearing hearing;
    /** The attributes that its writes, or the rules', go to or are passed on to. */
    private final Set<RuledWrites.Place> reached = new HashSet<>();
    /** Those of them that the rules cannot follow the writes to. */
    private final Set<RuledWrites.Place> obscured = new HashSet<>();

    private final Map<String, Rehearsal> tagsFollowed = new HashMap<>();
    private final Map<String, StagedActor> unchanged = new HashMap<>();
    private final Set<String> outOfStep = new HashSet<>();
    private @Nullable Stage start;
    private @Nullable Rehearsal replayed;
    private @Nullable Rehearsal replayedPastShields;

    Outcomes(Hearing hearing) {
        this.hearing = hearing;
        hearing.claims.writes.keySet().forEach(this::reach);
        if (hearing.rehearsal != null && hearing.command.getWrites() == null) {
            hearing.rehearsal.writes.byPlace.keySet().forEach(this::reach);
        }
    }

    boolean reaches(RuledWrites.Place place) {
        return reached.contains(place);
    }

    /** Whether it executed something that it does not list, and that the rules cannot supply. */
    boolean leavesWritesUnknown() {
        return hearing.executes() && hearing.command.getWrites() == null && ruled() == null;
    }

    /** Whether the rules can tell what the command executed on the attribute. */
    boolean knowsWritesTo(RuledWrites.Place place) {
        // Game code may move an attribute that the rules do not declare into any other.
        return !leavesWritesUnknown() && !obscured.contains(place) && !hearing.claims.writesUndeclared();
    }

    /** Where the game lists no writes and the rules' rest on draws, the Bases that those allow; null if unknown. */
    @Nullable
    Range basesWithinDraws(RuledWrites.Place place) {
        Rehearsal rehearsal = hearing.rehearsal;
        boolean drawn = rehearsal != null
                && rehearsal.writes.drawn()
                && hearing.command.getWrites() == null
                && hearing.command.getAbsorbed() == null;
        return drawn && reaches(place) && !obscured.contains(place)
                ? requireNonNull(rehearsal).basesWithinDraws(hearing.before(), place)
                : null;
    }

    /** The rules' own try at the command, if it has one result and the game's word bears it out. */
    @Nullable
    Rehearsal ruled() {
        Rehearsal rehearsal = hearing.rehearsal;
        return rehearsal != null && rehearsal.writes.exact() && !hearing.differs() ? rehearsal : null;
    }

    /** The game's own writes, executed by the rules under the effects that the actors have afterwards. */
    Rehearsal replayed() {
        Rehearsal ruled = ruled();
        if (ruled != null && hearing.command.getWrites() == null && !ruled.writes.all.isEmpty()) {
            return ruled;
        }
        if (replayed == null) {
            replayed = replay(0);
        }
        return replayed;
    }

    /** The same, less what the game says that shields took which the rules do not have. Null if it says none did. */
    @Nullable
    Rehearsal replayedPastShields() {
        Float absorbed = hearing.command.getAbsorbed();
        if (absorbed != null && replayedPastShields == null) {
            double pools = hearing.ownBefore().instanceNotes.values().stream()
                    .map(InstanceNotes::getStatus)
                    .filter(status -> !status.getInhibited())
                    .mapToDouble(status -> requireNonNullElse(status.getPool(), 0f))
                    .sum();
            replayedPastShields = replay((float) Math.max(0, absorbed - pools));
        }
        return replayedPastShields;
    }

    /** The recorded state afterwards, once the actor's instances have followed its tags. */
    Rehearsal tagsFollowed(String id) {
        return tagsFollowed.computeIfAbsent(id, absent -> {
            Rehearsal rehearsal = new Rehearsal(hearing.after().copy());
            if (rehearsal.followTags(id)) {
                outOfStep.add(id);
            }
            return rehearsal;
        });
    }

    /** The Bases before, settled under the effects afterwards once those have followed the actor's tags. */
    Rehearsal settledFromBefore(String id) {
        Rehearsal rehearsal = new Rehearsal(start().copy());
        rehearsal.followTags(id);
        return rehearsal;
    }

    /** An actor's values afterwards, under the effects that it had before. */
    StagedActor underTheEffectsBefore(RecordedActor actor) {
        return unchanged.computeIfAbsent(actor.id, id -> {
            RecordedActor mixed = new RecordedActor(hearing.match.actor(id), hearing.match.state, hearing.book);
            mixed.takeInstancesOf(requireNonNull(hearing.was.get(id)));
            return requireNonNull(Stage.of(hearing.match, List.of(mixed)).staged(id));
        });
    }

    /** Whether an inhibition or a removal is on its way, or comes only now. Its values may come sooner or later. */
    boolean isUnsettled(RecordedActor actor) {
        tagsFollowed(actor.id);
        Deadlines deadlines = hearing.match.deadlines();
        return outOfStep.contains(actor.id)
                || emptiedPools(actor.id).findAny().isPresent()
                || Stream.concat(Stream.of(actor), Stream.ofNullable(hearing.was.get(actor.id)))
                        .flatMap(each -> each.instanceNotes.values().stream())
                        .anyMatch(notes -> RemovalCheck.isDue(notes, deadlines));
    }

    /**
     * Whether the attribute moves with a removal that the command brings about, and that the game reports next. That may
     * fall between two writes, so its values cannot be told until then.
     */
    boolean awaitsARemoval(RecordedActor actor, Attribute attribute) {
        for (InstanceState instance : actor.instances()) {
            if (mayBeLeaving(actor, instance, attribute)) {
                return true;
            }
        }
        return emptiedPools(actor.id)
                .flatMap(removal -> removal.getChanges().stream())
                .anyMatch(value -> value.getAttribute().equals(attribute.name));
    }

    private boolean mayBeLeaving(RecordedActor actor, InstanceState instance, Attribute from) {
        Effect effect = actor.checkedEffect(instance);
        if (effect == null || !effect.modifies(from)) {
            return false;
        }
        StagedActor before = hearing.before().staged(actor.id);
        boolean poolMayBeEmpty = effect.absorbs != null
                && (leavesWritesUnknown()
                        || (reaches(new RuledWrites.Place(actor.id, effect.absorbs))
                                && (before == null || before.hasUnknownPool())));
        return poolMayBeEmpty
                || (hearing.executes()
                        && RemovalCheck.isDue(actor.notesOn(instance, effect), hearing.match.deadlines()));
    }

    private Stream<Event> emptiedPools(String actor) {
        return reached.isEmpty()
                        || !hearing.rules.hasPools
                        || !(hasAPool(hearing.was.get(actor)) || hasAPool(hearing.now.get(actor)) || appliesAPool())
                ? Stream.empty()
                : replayed().events().stream()
                        .filter(event -> actor.equals(event.getActor())
                                && RemovalReason.EMPTY_POOL.text().equals(event.getReason()));
    }

    /** Replaying the writes takes a stage of its own, which only a pool is worth. */
    private static boolean hasAPool(@Nullable RecordedActor actor) {
        if (actor != null) {
            for (InstanceState instance : actor.instances()) {
                if (absorbs(actor.checkedEffect(instance))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean appliesAPool() {
        String effect = hearing.lead.getEffect();
        return effect != null && absorbs(hearing.book.effects.find(effect));
    }

    private static boolean absorbs(@Nullable Effect effect) {
        return effect != null && effect.absorbs != null;
    }

    private void reach(RuledWrites.Place place) {
        reached.add(place);
        StagedActor actor = hearing.before().staged(place.actor());
        Attribute written = place.attribute();
        boolean hidden = actor == null
                || written.rule.getReported()
                || (written.flow == Flow.drains && actor.hasUnknownPool())
                || written.passesTo.stream()
                        .anyMatch(next -> next.rule.getReported() || actor.recorded.isUnknown(next));
        for (Attribute next : written.passesTo) {
            reached.add(new RuledWrites.Place(place.actor(), next));
            if (hidden) {
                obscured.add(new RuledWrites.Place(place.actor(), next));
            }
        }
    }

    private Rehearsal replay(float shielded) {
        Stage from = start();
        Rehearsal rehearsal = new Rehearsal(from.copy());
        float left = shielded;
        for (Claims.ClaimedWrite claimed : writes()) {
            String id = claimed.place().actor();
            Attribute attribute = claimed.place().attribute();
            float magnitude = claimed.write().magnitude();
            if (id.equals(hearing.own()) && claimed.write().op() == Op.AddBase && isAHit(attribute, magnitude)) {
                float taken = Math.min(left, Math.abs(magnitude));
                left -= taken;
                magnitude -= Math.copySign(taken, magnitude);
            }
            if (from.staged(id) != null && from.actor(id).has(attribute)) {
                rehearsal.write(id, attribute, claimed.write().op(), magnitude);
            }
        }
        return rehearsal;
    }

    private List<Claims.ClaimedWrite> writes() {
        Rehearsal ruled = ruled();
        if (hearing.command.getWrites() != null || ruled == null) {
            return hearing.claims.writesInOrder;
        }
        List<Claims.ClaimedWrite> writes = new ArrayList<>();
        ruled.writes.byPlace.forEach(
                (place, each) -> each.each.forEach(write -> writes.add(new Claims.ClaimedWrite(place, write))));
        return writes;
    }

    private boolean isAHit(Attribute attribute, float magnitude) {
        return attribute.isMeta() ? magnitude > 0 : TotalCheck.isHealth(hearing, attribute.name);
    }

    private Stage start() {
        if (start == null) {
            start = Stage.settledFrom(hearing.kept, hearing.now.values(), this::startingValue);
        }
        return start;
    }

    /** What the rules cannot explain starts as the game has it afterwards, since other values may follow it. */
    private AttributeValue startingValue(StagedActor actor, Attribute attribute) {
        String id = actor.recorded.id;
        FoldedActor before =
                hearing.was.containsKey(id) ? hearing.before().match.state.actor(id) : null;
        boolean gamesOwn = attribute.rule.getReported() || actor.foreign.contains(attribute);
        if (before == null || !before.has(attribute) || (gamesOwn && !reaches(new RuledWrites.Place(id, attribute)))) {
            return Stage.recordedValue(actor, attribute);
        }
        return new AttributeValue(attribute.name, before.base(attribute), before.current(attribute));
    }
}
