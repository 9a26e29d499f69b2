package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.FindingKind;
import effectledger.engine.Limits;
import effectledger.engine.RefusalReason;
import effectledger.engine.Verdict;
import effectledger.engine.effects.AbilityChecks;
import effectledger.engine.effects.ApplicationChecks;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.OwedCosts;
import effectledger.engine.effects.Specs;
import effectledger.engine.rehearsal.Readability;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.Debt;
import effectledger.schemas.InstanceState;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks an {@code activate}, and keeps the account of what it leaves its actor owing. Unreal tells of a commit after
 * its cost and cooldown, so those may come just before it, at the same instant.
 */
final class ActivationCheck {
    private final Hearing hearing;
    private final AbilityRule ability;
    private final RecordedActor actor;

    private ActivationCheck(Hearing hearing, AbilityRule ability) {
        this.hearing = hearing;
        this.ability = ability;
        actor = hearing.ownNow();
    }

    static void judge(Hearing hearing) {
        AbilityRule ability = hearing.book.abilities.find(requireNonNull(hearing.lead.getAbility()));
        if (ability == null) {
            hearing.cannotCheck(Verdict.Why.UNDECLARED_ABILITY);
        } else if (hearing.ownIsKnown()) {
            hearing.checkRanges(hearing.own());
            new ActivationCheck(hearing, ability).judge();
            hearing.judged = true;
        }
    }

    /** An {@code apply} of a cost or a cooldown pays the oldest debt for it, or else one that is about to be made. */
    static void notePayment(Hearing hearing, Effect effect) {
        if (!hearing.rules.isCostOrCooldown(effect)) {
            return;
        }
        RecordedActor actor = hearing.ownNow();
        List<Debt> left = OwedCosts.afterPaying(effect, hearing.match.actor(actor.id));
        if (left != null) {
            actor.owe(left);
        } else {
            actor.prepay(effect.name, hearing.match.nowMicros());
        }
    }

    private void judge() {
        long now = hearing.match.nowMicros();
        List<Debt> owed = new ArrayList<>();
        AbilityRule due = AbilityRule.newBuilder(ability).build();
        Long ownCooldown = null;
        for (String name : OwedCosts.costAndCooldown(ability)) {
            Effect effect = hearing.book.effects.get(name);
            boolean prepaid = actor.takePrepaid(effect.name, now);
            if (!prepaid && !mayBeWaived(effect) && !isKeptOff(effect)) {
                owed.add(new Debt(ability.getName(), effect.name, now));
            }
            if (name.equals(ability.getCost()) && (prepaid || !knowsCost(effect))) {
                due.setCost(null);
            } else if (name.equals(ability.getCooldown()) && effect.rule.getReported()) {
                due.setCooldown(null);
            } else if (name.equals(ability.getCooldown()) && prepaid) {
                ownCooldown = newestInstanceOf(effect);
            }
        }
        AbilityChecks.Verdict illegal = firstBroken(due, ownCooldown);
        if (illegal != null) {
            hearing.find(FindingKind.ILLEGAL_ABILITY, illegal.finding());
        } else if (!owed.isEmpty() && actor.debts().size() + owed.size() <= Limits.DEBTS) {
            actor.owe(Stream.concat(actor.debts().stream(), owed.stream()).toList());
        }
    }

    /** An actor owes no cost or cooldown that the rules would turn down, as an immunity does. */
    private boolean isKeptOff(Effect effect) {
        MatchInPlay before = hearing.before().match;
        FoldedActor staged = before.actor(actor.id);
        Specs specs = new Specs(before);
        Spec spec = specs.childOf(specs.parent(hearing.command, staged, hearing.command.getTags()), effect);
        return ApplicationChecks.turnDown(before.scope(effect, specs.application(effect, spec, staged), staged, 1));
    }

    /** An ability may commit long after it began, so what would have blocked it is not judged. */
    private AbilityChecks.@Nullable Verdict firstBroken(AbilityRule due, @Nullable Long ownCooldown) {
        MatchInPlay copy =
                hearing.before().copy(staged -> Objects.equals(ownCooldown, staged.number()) ? null : staged);
        copy.draws.serve(hearing.command.getRolls());
        FoldedActor staged = copy.actor(actor.id);
        Spec parent = new Specs(copy).parent(hearing.command, staged, hearing.command.getTags());
        AbilityChecks.Verdict broken = AbilityChecks.firstBroken(copy, due, staged, parent, false);
        if (broken == null || broken.reason() != RefusalReason.NOT_GRANTED || actor.hasKnownAbilities()) {
            return broken;
        }
        hearing.cannotCheck(Verdict.Why.NOT_SENT);
        return AbilityChecks.firstUnpaid(copy, due, staged, parent);
    }

    /** One that was there before this instant, and was only applied again, is an earlier activation's. */
    private @Nullable Long newestInstanceOf(Effect cooldown) {
        return actor.instances().stream()
                .filter(instance -> cooldown.equals(actor.checkedEffect(instance))
                        && instance.getCreatedSeq() == instance.getAppliedSeq())
                .map(InstanceState::getNumber)
                .max(Long::compare)
                .orElse(null);
    }

    /** Where game code works out a cost or a cooldown, it may come to nothing, and games then do not apply it. */
    private static boolean mayBeWaived(Effect effect) {
        MagnitudeRule duration = effect.rule.getDuration();
        return effect.rule.getReported()
                || Effect.isGameCode(duration)
                || effect.executed.stream().anyMatch(Modifier::isReported);
    }

    private boolean knowsCost(Effect cost) {
        Stage before = hearing.before();
        return !cost.rule.getReported()
                && !(cost.inputsUsed.draws() && hearing.command.getRolls().isEmpty())
                && cost.executed.stream().noneMatch(modifier -> actor.assumed.containsKey(modifier.attribute.name))
                && Readability.knowsAll(before, cost, Side.source, actor.id)
                && Readability.knowsAll(before, cost, Side.target, actor.id);
    }
}
