package effectledger.engine.effects;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.Semantics;
import effectledger.engine.journal.Draws;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.NameIndex;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedMatch;
import effectledger.engine.state.SemanticsDifference;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.DrawsAndFindings;
import effectledger.engine.values.Heartbeat;
import effectledger.engine.values.MatchValues;
import effectledger.engine.values.Recalculation;
import effectledger.schemas.Application;
import effectledger.schemas.Driver;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Spec;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A match being decided: its rules and state, and what every rule needs to act on them. */
public final class MatchInPlay implements DrawsAndFindings {
    public final CompiledRulebook book;
    public final FoldedMatch state;
    public final Journal journal;
    public final Draws draws;
    public final FollowUpQueue followUps;
    public final SizeLimits sizeLimits;
    public final OutsideShields shields = new OutsideShields();
    public final Heartbeat heartbeat = new Heartbeat();
    /** The state's own values, which are settled whenever a rule reads them. */
    public final MatchValues values;

    private Semantics semantics;

    /** Nearly every event needs one, which takes more memory than the event. It is empty while it lies here. */
    private @Nullable Recalculation spare;

    public MatchInPlay(CompiledRulebook book, FoldedMatch state, Semantics ofNewMatch) {
        this.book = book;
        this.state = state;
        semantics = state.started() ? Semantics.of(state.terms()) : ofNewMatch;
        journal = new Journal(state, heartbeat);
        draws = new Draws(state, journal);
        followUps = new FollowUpQueue(this);
        sizeLimits = new SizeLimits(this);
        values = new MatchValues(book, state, Set.of(), heartbeat);
    }

    public Semantics semantics() {
        // The start may have been folded, not decided, since this was made.
        if (state.started() && state.terms().getSemantics() != semantics.number()) {
            semantics = Semantics.of(state.terms());
        }
        return semantics;
    }

    public boolean has(SemanticsDifference difference) {
        return difference.isIn(semantics());
    }

    public Deadlines deadlines() {
        return Deadlines.at(state, nowMicros());
    }

    public long nowMicros() {
        return journal.nowMicros();
    }

    public boolean gameReportsTimers() {
        return state.terms().getTimers() == Driver.reported;
    }

    public ApplicationScope scope(Effect effect, Application application, FoldedActor target, int stacks) {
        return new ApplicationScope(effect, application, target, stacks, values, this);
    }

    Recalculation borrowRecalculation() {
        Recalculation lent = spare != null ? spare : new Recalculation(book, state, Set.of(), heartbeat);
        spare = null;
        return lent;
    }

    void giveBack(Recalculation recalculation) {
        recalculation.clear();
        spare = recalculation;
    }

    /** The actor that a command names, or a refusal. */
    public FoldedActor actor(@Nullable String id) {
        return Refusal.unlessFound(id == null ? null : state.actor(id), RefusalReason.UNKNOWN_ACTOR, id);
    }

    /** The held spec that a command names, or a refusal. */
    public Spec heldSpec(String id) {
        return Refusal.unlessFound(state.heldSpec(id, nowMicros()), RefusalReason.UNKNOWN_SPEC, id)
                .getSpec();
    }

    /** What a command names in the rules, or a refusal. */
    public static <T> T named(NameIndex<T> names, @Nullable String name, RefusalReason reason) {
        return Refusal.unlessFound(name == null ? null : names.find(name), reason, name);
    }

    @Override
    public float draw(ApplicationScope scope) {
        return draws.draw(scope.target);
    }

    @Override
    public void find(ApplicationScope scope, FindingKind kind, String detail) {
        Event finding = journal.draft(EventType.Finding, scope.target, scope.spec());
        finding.setDetail(detail);
        journal.raise(kind, finding);
    }
}
