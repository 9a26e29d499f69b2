package effectledger.engine.rehearsal;

import effectledger.engine.FindingKind;
import effectledger.engine.effects.Applications;
import effectledger.engine.effects.Executions;
import effectledger.engine.effects.InstanceEndings;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Settling;
import effectledger.engine.effects.SpecCopies;
import effectledger.engine.effects.Specs;
import effectledger.engine.explain.HitWorking;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.ExecutionResult;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One command tried by the deciding code, on a copy of a stage. Follow-ups are not run: the game reports its own. */
public final class Rehearsal {
    /** The copy, as the rules leave it. */
    public final MatchInPlay match;

    public final RuledWrites writes;

    private final Specs specs;
    private final InstanceEndings endings;
    private final Executions executions;
    private final List<Double> rolls;

    /**
     * @param thorough whether to search the draws that were not sent as if someone were about to be accused
     * @param observer is shown the working of each execution
     */
    public Rehearsal(MatchInPlay copy, List<Double> rolls, boolean thorough, @Nullable Consumer<HitWorking> observer) {
        match = copy;
        this.rolls = rolls;
        writes = new RuledWrites(match, rolls, thorough);
        specs = new Specs(match);
        endings = new InstanceEndings(match);
        executions = new Executions(match, endings);
        executions.observeWith(observer == null ? writes : writes.andThen(observer));
        match.draws.serve(rolls);
    }

    /** For what neither draws nor executes. */
    public Rehearsal(MatchInPlay copy) {
        this(copy, List.of(), false, null);
    }

    /** Gives the {@code EffectApplied} or the {@code Refused}. A chance is won unless its roll was sent. */
    public Event apply(Effect effect, Spec spec, String target, int stacks) {
        new Applications(match, specs, executions, endings)
                .apply(
                        effect,
                        spec,
                        match.actor(target),
                        new Applications.Request(stacks, null, null, rolls.isEmpty()));
        return events().get(0);
    }

    /** What a lasting effect's {@code executeOn} runs. */
    public void runExecutions(Effect effect, Spec spec, String target) {
        FoldedActor actor = match.actor(target);
        executions.runExecutions(
                match.scope(effect, specs.application(effect, spec, actor), actor, 1),
                match.journal.emit(match.journal.draft(EventType.EffectApplied, actor, spec)));
    }

    /** The values hold for this tick alone. */
    public void tick(FoldedInstance instance, Map<String, Float> values) {
        executions.tick(instance, match.journal.emit(match.journal.draft(EventType.PeriodExecuted, instance)), values);
    }

    public void runOut(FoldedInstance instance) {
        endings.runOut(instance);
    }

    /** Inhibits, resumes and removes the actor's instances as its tags ask. Says whether any needed it. */
    public boolean followTags(String id) {
        int before = events().size();
        new Settling(match, match.actor(id))
                .tagsChanged(match.journal.emit(match.journal.draft(EventType.TagsChanged, id)))
                .finish();
        return events().size() > before + 1;
    }

    /** Executes a write that the game claims, to see what the rules make of it. */
    public void write(String id, Attribute attribute, Op op, float magnitude) {
        FoldedActor actor = match.actor(id);
        executions.write(
                new ExecutionResult.PendingWrite(Side.target, attribute, op, magnitude),
                actor,
                SpecCopies.orphan(),
                match.journal.emit(match.journal.draft(EventType.Written, id)));
    }

    /**
     * The least and the most Base that its draws could leave, from the stage that it began on. Null unless they decide
     * the size of one write and nothing else, since several can offset each other.
     */
    public @Nullable Range basesWithinDraws(Stage before, RuledWrites.Place place) {
        Collection<RuledWrites.Writes> all = writes.byPlace.values();
        if (writes.anythingMayBeWritten()
                || all.stream().anyMatch(each -> each.unknown() || each.each.size() > 1)
                || all.stream().filter(RuledWrites.Writes::drawn).count() != 1) {
            return null;
        }
        float one = baseAfter(before, Range::least, place);
        float other = baseAfter(before, Range::most, place);
        return new Range(Math.min(one, other), Math.max(one, other));
    }

    private float baseAfter(Stage before, ToDoubleFunction<Range> end, RuledWrites.Place place) {
        Rehearsal extreme = new Rehearsal(before.copy());
        writes.byPlace.forEach((written, each) ->
                extreme.write(written.actor(), written.attribute(), Op.AddBase, (float) end.applyAsDouble(each.net())));
        return extreme.match.actor(place.actor()).base(place.attribute());
    }

    /** The Current that the rules give, even where the game's is given. */
    public float ruledCurrent(RuledWrites.Place place) {
        return match.values.ruledCurrent(match.actor(place.actor()), place.attribute());
    }

    public @Nullable FoldedInstance instance(String actor, long number) {
        return match.actor(actor).instance(number);
    }

    public List<Event> events() {
        return match.journal.openEvents();
    }

    /** Whether a magnitude wanted a value that the command did not send, or a plug-in that did not answer. */
    public boolean lackedAnInput() {
        return events().stream()
                .map(Event::getKind)
                .anyMatch(kind -> FindingKind.MISSING_SET_BY_CALLER.text().equals(kind)
                        || FindingKind.PLUGIN_FAILED.text().equals(kind));
    }
}
