package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Limits;
import effectledger.engine.effects.EffectTimes;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Specs;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.DrawsAndFindings;
import effectledger.engine.values.MatchValues;
import effectledger.engine.values.Recalculation;
import effectledger.schemas.ActorState;
import effectledger.schemas.Application;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Capture;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Some actors of a recorded match, and those that their effects follow, as a scratch match under the rules. Live
 * magnitudes are what the rules give at this moment. Values are the game's: where the rules would give another Current,
 * whatever reads it is given the game's, so that a difference shows once and not in all that depends on it.
 */
public final class Stage {
    public final MatchInPlay match;

    private final MatchInPlay real;
    private final KeptActors kept;
    private final Map<String, StagedActor> actors = new LinkedHashMap<>();

    /** Those that an earlier stage worked out, and those that this one must. */
    private final List<SettledActor> shared = new ArrayList<>();

    private final List<StagedActor> fresh = new ArrayList<>();

    /** Null if its values are the recorded ones, which do not settle. */
    private final @Nullable Values settlingFrom;

    /** A stage that shares no actor with another. */
    public static Stage of(MatchInPlay real, Collection<RecordedActor> cast) {
        return of(new KeptActors(real), cast, null);
    }

    /**
     * The actors as they are recorded.
     *
     * @param stated an instance whose modifiers the game has just stated, so that they cannot have drifted
     */
    public static Stage of(KeptActors kept, Collection<RecordedActor> cast, @Nullable Long stated) {
        return workedOut(kept, new Upstream(kept, cast, Set.of()), stated, null);
    }

    /** The same before a command. One that it spawned is there only if an effect from its last life follows it. */
    public static Stage before(KeptActors kept, Collection<RecordedActor> cast, Set<String> castAfterwards) {
        return workedOut(kept, new Upstream(kept, cast, castAfterwards), null, null);
    }

    /** The actors' effects over other values, which then settle as after any change: clamped, and keeping ratios. */
    public static Stage settledFrom(KeptActors kept, Collection<RecordedActor> cast, Values values) {
        return workedOut(kept, new Upstream(kept, cast, Set.of()), null, values);
    }

    /** Where a stage takes its first values from. */
    public interface Values {
        AttributeValue of(StagedActor actor, Attribute attribute);
    }

    /** That a kept actor's sources have moved shows only once they are staged. It is then worked out again too. */
    private static Stage workedOut(
            KeptActors kept, Upstream upstream, @Nullable Long stated, @Nullable Values settlingFrom) {
        Set<String> outdated = new HashSet<>();
        Stage stage;
        do {
            stage = new Stage(kept, upstream, stated, settlingFrom, outdated);
        } while (!stage.recalculate(outdated));
        if (settlingFrom == null) {
            Readability.spreadDoubt(stage);
        }
        return stage;
    }

    private Stage(
            KeptActors kept,
            Upstream upstream,
            @Nullable Long stated,
            @Nullable Values settlingFrom,
            Set<String> outdated) {
        this.kept = kept;
        this.settlingFrom = settlingFrom;
        real = kept.real();
        Predicate<String> isStaged = upstream.actors::containsKey;
        for (RecordedActor recorded : upstream.actors.values()) {
            add(recorded, isStaged, stated, !outdated.contains(recorded.id));
        }
        List<ActorState> states = new ArrayList<>(fresh.size());
        fresh.forEach(actor -> states.add(firstState(actor)));
        match = scratch(states);
        shared.forEach(actor -> match.state.borrow(actor.folded));
    }

    private void add(RecordedActor recorded, Predicate<String> isStaged, @Nullable Long stated, boolean mayShare) {
        SettledActor latest = kept.latest(recorded);
        StagedEffects effects = latest != null && latest.effects.standFor(recorded, isStaged)
                ? latest.effects
                : new StagedEffects(
                        recorded, real.book, isStaged, latest == null ? List.of() : latest.effects.instances);
        StagedActor actor = new StagedActor(recorded, effects, stated);
        actors.put(recorded.id, actor);
        if (!mayShare || !(share(latest, actor) || share(kept.earlier(recorded), actor))) {
            fresh.add(actor);
        }
    }

    private boolean share(@Nullable SettledActor settled, StagedActor actor) {
        if (settled == null
                || !settled.effects.equals(actor.effects)
                || !(settlingFrom == null
                        ? settled.startedAs(actor.recorded)
                        : settled.restsAt(actor, settlingFrom, real.book))) {
            return false;
        }
        actor.ruledBase = settled.ruledBase;
        actor.ruledCurrent = settled.ruledCurrent;
        shared.add(settled);
        return true;
    }

    private ActorState firstState(StagedActor actor) {
        List<Attribute> declared = real.book.attributes.inOrder();
        List<AttributeValue> values = new ArrayList<>(declared.size());
        for (Attribute attribute : declared) {
            if (actor.recorded.has(attribute)) {
                values.add(settlingFrom == null ? recordedValue(actor, attribute) : settlingFrom.of(actor, attribute));
            }
        }
        return actor.effects.toState(actor.recorded.id, values);
    }

    public static AttributeValue recordedValue(StagedActor actor, Attribute attribute) {
        RecordedActor recorded = actor.recorded;
        float base = attribute.isMeta() ? 0 : recorded.base(attribute);
        AttributeValue reported = attribute.isMeta() ? null : recorded.reported(attribute);
        return new AttributeValue(attribute.name, base, reported == null ? base : reported.getCurrent());
    }

    /** Null for one that is gone, or that has had no {@code sync} since a gap. */
    public @Nullable StagedActor staged(@Nullable String id) {
        return id == null ? null : actors.get(id);
    }

    public FoldedActor actor(String id) {
        return requireNonNull(match.state.actor(id));
    }

    /** What a spec made now would capture of the attribute; null if the actor lacks it. */
    public @Nullable Capture capture(String id, Attribute attribute) {
        FoldedActor actor = actor(id);
        return actor.has(attribute)
                ? match.values.aggregator(actor, attribute, Limits.CHANNELS - 1).capture()
                : null;
    }

    /** A lasting modifier's magnitude for that application; NaN if it is left out. */
    public float measure(Modifier modifier, Effect effect, Application application, String target, int stacks) {
        return !actor(target).has(modifier.attribute)
                ? Float.NaN
                : new ApplicationScope(
                                effect, application, actor(target), stacks, match.values, DrawsAndFindings.SILENT)
                        .measure(modifier.magnitude, modifier.attribute.name);
    }

    /** The least and the most seconds that a computed duration could be; null if it makes too many draws to tell. */
    public @Nullable Range durations(Effect effect, Spec spec, String target, int stacks) {
        Application application = new Specs(match).application(effect, spec, actor(target));
        Map<String, Range> found = new DrawSearch<String>(List.of(), draws -> {
                    ApplicationScope scope =
                            new ApplicationScope(effect, application, actor(target), stacks, match.values, draws);
                    return Map.of(
                            effect.name, Micros.seconds(requireNonNullElse(EffectTimes.ruledRunMicros(scope), 0L)));
                })
                .ranges(true);
        return found == null ? null : found.get(effect.name);
    }

    public boolean hasADisputedCurrent() {
        return actors.values().stream()
                .anyMatch(actor -> match.book.attributes.inOrder().stream().anyMatch(actor::isDisputed));
    }

    Collection<StagedActor> all() {
        return actors.values();
    }

    /** A copy to try something on. */
    public MatchInPlay copy() {
        return copy(instance -> instance);
    }

    /** The same with what {@code recast} gives in place of each instance: itself, a changed one, or none. */
    public MatchInPlay copy(Function<FoldedInstance, @Nullable FoldedInstance> recast) {
        MatchInPlay copy = scratch(List.of());
        for (String id : actors.keySet()) {
            copy.state.addCopy(actor(id), recast);
        }
        return copy;
    }

    private MatchInPlay scratch(List<ActorState> states) {
        MatchInPlay scratch = new MatchInPlay(real.book, real.state.scratch(states), real.semantics());
        scratch.heartbeat.passTo(real.heartbeat);
        scratch.journal.open(real.state.match(), real.state.commandSeq(), event -> {});
        scratch.journal.size.beginCommand(real.semantics());
        scratch.journal.advanceTo(real.nowMicros());
        return scratch;
    }

    /** False if it has found shared actors to be out of date, and added them to those. */
    private boolean recalculate(Set<String> outdated) {
        if (fresh.isEmpty()) {
            return sharedActorsFollow(match.values, outdated);
        }
        boolean settles = settlingFrom != null;
        Recalculation recalculation = new Recalculation(match.book, match.state, Set.of(), match.heartbeat);
        if (!settles) {
            recalculation.values.ignoreRatios();
        }
        for (StagedActor staged : fresh) {
            FoldedActor actor = actor(staged.recorded.id);
            for (Attribute attribute : match.book.attributes.inOrder()) {
                if (actor.has(attribute) && !attribute.isMeta()) {
                    recalculation.write(actor, attribute, actor.base(attribute));
                }
            }
            giveCurrents(actor, staged::isLeftToTheGame);
            actor.instances.forEach(recalculation::justApplied);
        }
        recalculation.run();
        if (!sharedActorsFollow(recalculation.values, outdated)) {
            return false;
        }
        fresh.forEach(staged -> noteRuledValues(staged, recalculation.values));
        recalculation.outcomes(actor(fresh.get(0).recorded.id)).forEach(outcome -> fold(outcome, settles));
        if (!settles) {
            for (StagedActor staged : fresh) {
                giveCurrentsThatDiffer(staged);
                kept.keep(staged, actor(staged.recorded.id));
            }
        }
        match.journal.begin(null);
        return true;
    }

    private boolean sharedActorsFollow(MatchValues values, Set<String> outdated) {
        int known = outdated.size();
        for (SettledActor actor : shared) {
            if (!actor.follows(values)) {
                outdated.add(actor.folded.id());
            }
        }
        return outdated.size() == known;
    }

    private void noteRuledValues(StagedActor staged, MatchValues values) {
        staged.ruledBase = new float[match.book.attributes.inOrder().size()];
        staged.ruledCurrent = new float[staged.ruledBase.length];
        FoldedActor actor = actor(staged.recorded.id);
        for (Attribute attribute : match.book.attributes.inOrder()) {
            if (actor.has(attribute)) {
                // Any other was worked out in the recalculation.
                boolean asItStands = attribute.isMeta() || actor.isGiven(attribute);
                staged.ruledCurrent[attribute.position] =
                        asItStands ? values.ruledCurrent(actor, attribute) : values.current(actor, attribute);
                staged.ruledBase[attribute.position] = values.base(actor, attribute);
            }
        }
    }

    /** Unless values are to settle, the rules supply only the Currents that the game has not. */
    private void fold(Recalculation.Outcome outcome, boolean settles) {
        StagedActor staged = requireNonNull(staged(outcome.actor().id()));
        Predicate<Attribute> supplied =
                attribute -> settles || !staged.recorded.isReported(attribute) || staged.isOverruled(attribute);
        Event event = match.journal.draft(EventType.Recalculated, staged.recorded.id);
        event.setMagnitudes(outcome.magnitudes());
        event.setChanges(outcome.changes().stream()
                .filter(value -> supplied.test(match.book.attributes.get(value.getAttribute())))
                .toList());
        match.journal.emit(event);
    }

    private void giveCurrentsThatDiffer(StagedActor staged) {
        FoldedActor actor = actor(staged.recorded.id);
        giveCurrents(actor, attribute -> !Closeness.agree(actor.current(attribute), staged.ruledCurrent(attribute)));
    }

    private void giveCurrents(FoldedActor actor, Predicate<Attribute> which) {
        Set<Attribute> given = new HashSet<>();
        for (Attribute attribute : match.book.attributes.inOrder()) {
            if (actor.has(attribute) && which.test(attribute)) {
                given.add(attribute);
            }
        }
        actor.giveCurrents(given);
    }
}
