package effectledger.engine.effects;

import effectledger.engine.RefusalReason;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.ExecutionResult;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.DrawsAndFindings;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.BackingRule;
import effectledger.schemas.Debt;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Op;
import effectledger.schemas.Spec;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tests that an activation must pass, and whether an effect had one behind it. They raise and change nothing. */
public final class AbilityChecks {
    /** Why an activation is illegal, and the draft of its finding. */
    public record Verdict(RefusalReason reason, Event finding) {}

    private final MatchInPlay match;
    private final AbilityRule ability;
    private final FoldedActor actor;

    private AbilityChecks(MatchInPlay match, AbilityRule ability, FoldedActor actor) {
        this.match = match;
        this.ability = ability;
        this.actor = actor;
    }

    /** In order: granted, off cooldown, affordable and, if that is to be judged, not blocked. Null if all hold. */
    public static @Nullable Verdict firstBroken(
            MatchInPlay match, AbilityRule ability, FoldedActor actor, Spec parent, boolean judgeBlocked) {
        AbilityChecks checks = new AbilityChecks(match, ability, actor);
        Verdict verdict = checks.granted();
        verdict = verdict != null ? verdict : firstUnpaid(match, ability, actor, parent);
        return verdict != null || !judgeBlocked ? verdict : checks.notBlocked();
    }

    /** Off cooldown, and affordable. */
    public static @Nullable Verdict firstUnpaid(
            MatchInPlay match, AbilityRule ability, FoldedActor actor, Spec parent) {
        AbilityChecks checks = new AbilityChecks(match, ability, actor);
        Verdict verdict = checks.offCooldown();
        return verdict != null ? verdict : checks.affordable(parent);
    }

    /** The draft of an {@code unbacked-effect} on the sender, unless the source has just activated what is needed. */
    public static @Nullable Event unbacked(
            MatchInPlay match, Effect effect, @Nullable FoldedActor source, @Nullable String sender) {
        BackingRule backing = effect.rule.getNeedsAbility();
        if (backing == null) {
            return null;
        }
        String ability = match.book.abilities.get(backing.getAbility()).getName();
        Long activated = source == null ? null : source.activatedAtMicros(ability);
        Long lastChance = activated == null ? null : activated + backing.getWithinMicros();
        if (lastChance != null && match.deadlines().judgedAtMicros() <= lastChance) {
            return null;
        }
        Event finding = match.journal.draft(EventType.Finding, sender);
        finding.setEffect(effect.name);
        finding.setAbility(ability);
        return match.journal.timed(finding, lastChance);
    }

    private @Nullable Verdict granted() {
        boolean granted = actor.abilities().contains(ability.getName())
                || active().flatMap(instance -> instance.effectIn(match.book).rule.getGrantAbilities().stream())
                        .anyMatch(ability.getName()::equalsIgnoreCase);
        return granted ? null : illegal(RefusalReason.NOT_GRANTED);
    }

    private @Nullable Verdict offCooldown() {
        if (ability.getCooldown() == null) {
            return null;
        }
        Effect cooldown = match.book.effects.get(ability.getCooldown());
        for (String tag : cooldown.grantTags) {
            if (Tags.has(actor.heldTags(), tag)) {
                return onCooldownUntil(
                        active().filter(instance -> Tags.has(instance.spec().getGrantTags(), tag))
                                .map(FoldedInstance::endsAtMicros)
                                .filter(Objects::nonNull)
                                .max(Long::compare)
                                .orElse(null));
            }
        }
        return owedThroughLongFrame(cooldown) ? onCooldownUntil(null) : null;
    }

    /** A long frame excuses a cooldown that comes late, but not using the ability again before it has come. */
    private boolean owedThroughLongFrame(Effect cooldown) {
        Deadlines deadlines = match.deadlines();
        for (Debt debt : actor.debts()) {
            if (debt.getEffect().equals(cooldown.name)
                    && !deadlines.isLate(debt.getTMicros())
                    && deadlines.nowMicros() - debt.getTMicros() > deadlines.toleranceMicros()) {
                return true;
            }
        }
        return false;
    }

    private Verdict onCooldownUntil(@Nullable Long readyAtMicros) {
        Verdict verdict = illegal(RefusalReason.COOLDOWN);
        match.journal.timed(verdict.finding(), readyAtMicros);
        return verdict;
    }

    /** Looks at the draws that the cost will get without taking them, and raises none of its findings twice. */
    private @Nullable Verdict affordable(Spec parent) {
        if (ability.getCost() == null) {
            return null;
        }
        Effect cost = match.book.effects.get(ability.getCost());
        Specs specs = new Specs(match);
        int[] peeked = {0};
        DrawsAndFindings peeking = scope -> match.draws.peek(actor, peeked[0]++);
        ApplicationScope scope = new ApplicationScope(
                cost, specs.application(cost, specs.childOf(parent, cost), actor), actor, 1, match.values, peeking);
        ExecutionResult result = new ExecutionResult();
        cost.executedTogether.calculation().accept(scope, result);
        for (ExecutionResult.PendingWrite output : result.outputs) {
            float current = actor.current(output.attribute());
            if (output.op() == Op.AddBase && current + output.magnitude() < 0) {
                Verdict verdict = illegal(RefusalReason.COST);
                verdict.finding().setAttribute(output.attribute().name);
                verdict.finding().setExpected((double) current);
                verdict.finding().setClaimed((double) -output.magnitude());
                return verdict;
            }
        }
        return null;
    }

    private @Nullable Verdict notBlocked() {
        boolean blocked = !Tags.meet(ability.getRequire(), actor.heldTags())
                || active().anyMatch(instance ->
                        Tags.match(instance.effectIn(match.book).rule.getBlockAbilities(), ability.getTags()));
        return blocked ? illegal(RefusalReason.BLOCKED) : null;
    }

    private Verdict illegal(RefusalReason reason) {
        Event finding = match.journal.draft(EventType.Finding, actor.id());
        finding.setAbility(ability.getName());
        finding.setDetail(reason.text());
        return new Verdict(reason, finding);
    }

    private Stream<FoldedInstance> active() {
        return actor.instances.stream().filter(instance -> !instance.inhibited());
    }
}
