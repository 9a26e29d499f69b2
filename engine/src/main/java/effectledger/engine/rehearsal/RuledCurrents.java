package effectledger.engine.rehearsal;

import effectledger.engine.Derivation;
import effectledger.engine.Semantics;
import effectledger.engine.Verdict;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.explain.Derivations;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedMatch;
import effectledger.schemas.AttributeValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Derives a recorded actor's Current as checking does: on a stage, from the game's Base and the rules' modifiers. */
public final class RuledCurrents {
    private RuledCurrents() {}

    public static Derivation.Ruled of(CompiledRulebook book, FoldedMatch state, FoldedActor actor, String name) {
        RecordedActor recorded = new RecordedActor(actor, state, book);
        Attribute attribute = book.attributes.find(name);
        AttributeValue claimed = attribute == null || attribute.isMeta() ? null : recorded.reported(attribute);
        if (attribute == null || claimed == null) {
            return new Derivation.Ruled(null, Verdict.Why.UNDECLARED_ATTRIBUTE, false);
        }
        Stage stage = Stage.of(new MatchInPlay(book, state, Semantics.NEWEST), List.of(recorded));
        StagedActor staged = stage.staged(actor.id());
        if (staged == null) {
            return new Derivation.Ruled(null, Verdict.Why.AFTER_GAP, false);
        }
        Derivation derivation = Derivations.of(book, stage.match.state, stage.actor(actor.id()), name)
                .orElseThrow();
        return new Derivation.Ruled(
                derivation,
                doubt(staged, attribute),
                Closeness.agree(derivation.current(), claimed.getCurrent(), claimed.getBase()));
    }

    private static Verdict.@Nullable Why doubt(StagedActor staged, Attribute attribute) {
        if (attribute.rule.getReported()) {
            return Verdict.Why.REPORTED_ATTRIBUTE;
        }
        if (!staged.recorded.isReported(attribute)) {
            return Verdict.Why.NOT_SENT;
        }
        if (!staged.explainsCurrent(attribute)) {
            return Verdict.Why.UNDECLARED_EFFECT;
        }
        return staged.doubted.contains(attribute) ? Verdict.Why.UNKNOWN_INPUT : null;
    }
}
