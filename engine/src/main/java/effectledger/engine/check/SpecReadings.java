package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.FindingKind;
import effectledger.engine.Verdict;
import effectledger.engine.effects.AbilityChecks;
import effectledger.engine.effects.SpecCopies;
import effectledger.engine.effects.Specs;
import effectledger.engine.rehearsal.Readability;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.Application;
import effectledger.schemas.BackingRule;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The specs that an {@code apply} may have had. Unreal does not say when a spec was made, so without {@code makeSpec}
 * there is one for each state that the source was in during the effect's flight.
 *
 * @param all the newest first; at least one
 * @param known whether the true one is sure to be among them
 */
record SpecReadings(List<Spec> all, boolean known, Effect effect) {
    /** How many more an instance keeps for its ticks. */
    private static final int MOST_KEPT = 8;

    static SpecReadings ofApply(Hearing hearing, Effect effect) {
        String id = hearing.command.getSpec();
        if (id != null) {
            HeldSpec held = requireNonNull(hearing.match.state.heldSpec(id, hearing.match.nowMicros()));
            Spec spec = held.getRuled() != null ? held.getRuled() : madeNow(hearing, effect, held.getSpec());
            boolean known = held.getRuled() != null || spec.getSource() == null || !readsSource(hearing, effect);
            return new SpecReadings(List.of(withGrantsOf(hearing, effect, spec)), known, effect);
        }
        Spec present = withGrantsOf(hearing, effect, madeNow(hearing, effect, described(hearing)));
        if (present.getSource() == null || !readsSource(hearing, effect)) {
            return new SpecReadings(List.of(present), true, effect);
        }
        StagedActor source = hearing.before().staged(present.getSource());
        if (source == null) {
            return new SpecReadings(List.of(present), false, effect);
        }
        SourceHistory.Past past = SourceHistory.specs(hearing, effect, present, source.recorded);
        boolean known = past.complete()
                && knowsSource(hearing, effect, present)
                && (effect.isInstant() || Readability.hasSureSnapshots(source, effect, Side.source));
        return new SpecReadings(past.specs(), known, effect);
    }

    /** Checks a {@code makeSpec}, and keeps the spec that the rules make at this moment. */
    static void judgeMade(Hearing hearing) {
        Effect effect = hearing.book.effects.find(requireNonNull(hearing.lead.getEffect()));
        if (effect == null || effect.rule.getReported()) {
            hearing.cannotCheck(effect == null ? Verdict.Why.UNDECLARED_EFFECT : Verdict.Why.REPORTED_EFFECT);
            return;
        }
        judgeSender(hearing, effect);
        hearing.judged = true;
        HeldSpec held = requireNonNull(hearing.lead.getHeldSpec());
        Spec spec = madeNow(hearing, effect, held.getSpec());
        StagedActor source = hearing.before().staged(spec.getSource());
        if (source != null
                && readsSource(hearing, effect)
                && knowsSource(hearing, effect, spec)
                && Readability.hasSureSnapshots(source, effect, Side.source)) {
            NoteKeeping.keep(hearing.match, held, spec);
        }
    }

    /** Whether its SetByCaller values are in range, and whether the ability that it needs was behind it. */
    static void judgeSender(Hearing hearing, Effect effect) {
        Command command = hearing.command;
        String sender = command.getSource() != null ? command.getSource() : command.getTarget();
        hearing.checkRanges(sender);
        BackingRule backing = effect.rule.getNeedsAbility();
        if (backing == null) {
            return;
        }
        StagedActor source = hearing.before().staged(command.getSource());
        FoldedActor staged = source == null ? null : hearing.before().actor(source.recorded.id);
        Event unbacked = AbilityChecks.unbacked(hearing.match, effect, staged, sender);
        long since = hearing.match.deadlines().judgedAtMicros() - backing.getWithinMicros();
        if (unbacked != null
                && command.getSource() != null
                && (source == null || !source.recorded.isKnownSince(since))) {
            hearing.cannotCheck(Verdict.Why.UNKNOWN_INPUT);
        } else if (unbacked != null) {
            hearing.find(FindingKind.UNBACKED_EFFECT, unbacked);
        }
    }

    /** Those beside the one taken that may yet turn out to be the true one; null if they are too many to keep. */
    @Nullable
    List<Spec> others(Spec taken) {
        boolean readsAgain = effect.readsSpecTime() && (effect.liveModifiers > 0 || effect.lasting.isEmpty());
        List<Spec> others =
                readsAgain ? all.stream().filter(spec -> !spec.equals(taken)).toList() : List.of();
        return others.size() > MOST_KEPT ? null : others;
    }

    private static boolean readsSource(Hearing hearing, Effect effect) {
        return effect.readsSpecTime() || !effect.followedOnSource.isEmpty() || hearing.rules.immuneToSources;
    }

    private static boolean knowsSource(Hearing hearing, Effect effect, Spec spec) {
        return hearing.before().staged(spec.getSource()) != null
                && Readability.knowsAll(hearing.before(), effect, Side.source, requireNonNull(spec.getSource()));
    }

    private static Spec described(Hearing hearing) {
        Spec parent = new Specs(hearing.match).parent(hearing.command, null, hearing.command.getTags());
        parent.setSource(hearing.command.getSource());
        return parent;
    }

    /** No rule reads {@code meta}, so the notes are spared it. */
    private static Spec madeNow(Hearing hearing, Effect effect, Spec parent) {
        Spec spec = new Specs(hearing.before().match).childOf(parent, effect);
        spec.setMeta(Map.of());
        return spec;
    }

    private static Spec withGrantsOf(Hearing hearing, Effect effect, Spec spec) {
        Application recorded = hearing.lead.getApplication();
        if (recorded == null || effect.isInstant()) {
            return spec;
        }
        Spec granting = SpecCopies.copy(spec);
        granting.setGrantTags(Tags.union(
                effect.grantTags, hearing.book.tags(recorded.getSpec().getGrantTags())));
        return granting;
    }
}
