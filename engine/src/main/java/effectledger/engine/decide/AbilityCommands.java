package effectledger.engine.decide;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.Specs;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.ExecutionResult;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.DrawsAndFindings;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.BackingRule;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands {@code grant} and {@code activate}, and the check that an effect had an activation behind it. */
final class AbilityCommands {
    private final MatchInPlay match;
    private final Journal journal;
    private final Specs specs;
    private final OwedCosts owedCosts;

    AbilityCommands(MatchInPlay match, Specs specs, OwedCosts owedCosts) {
        this.match = match;
        this.specs = specs;
        this.owedCosts = owedCosts;
        journal = match.journal;
    }

    static List<String> costAndCooldown(AbilityRule ability) {
        return Stream.of(ability.getCost(), ability.getCooldown())
                .filter(Objects::nonNull)
                .toList();
    }

    /** The abilities as declared, or a refusal for one that the rules lack. */
    List<String> declared(List<String> names) {
        return names.stream().map(name -> ability(name).getName()).toList();
    }

    void grant(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        Set<String> owned = new TreeSet<>(actor.abilities());
        owned.addAll(declared(command.getAdd()));
        declared(command.getRemove()).forEach(owned::remove);
        match.sizeLimits.require(actor, StoredSizes.texts(owned) - StoredSizes.texts(actor.abilities()));
        Event event = journal.draft(EventType.AbilitiesChanged, actor.id());
        event.setAbilities(List.copyOf(owned));
        journal.emit(event);
    }

    void activate(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        AbilityRule ability = ability(command.getAbility());
        Spec parent = specs.parent(command, actor, command.getTags());
        specs.checkRanges(command, actor.id());
        checkGranted(ability, actor);
        checkCooldown(ability, actor);
        checkCost(ability, actor, parent);
        checkNotBlocked(ability, actor);
        if (actor.activatedAtMicros(ability.getName()) == null) {
            match.sizeLimits.require(actor, StoredSizes.numbered(List.of(ability.getName())));
        }

        Event event = journal.draft(EventType.AbilityActivated, actor.id());
        event.setAbility(ability.getName());
        event.setDebts(owedCosts.afterActivating(ability, actor));
        journal.emit(event);

        List<FollowUpRule> own = new ArrayList<>();
        costAndCooldown(ability)
                .forEach(effect -> own.add(new FollowUpRule(effect, Side.target, null, null, List.of())));
        own.addAll(ability.getSelf());
        match.followUps.queue(own, parent, actor);
        for (String id : command.getTargets()) {
            FoldedActor target = match.state.actor(id);
            if (target != null) {
                match.followUps.queue(ability.getTarget(), parent, target);
            }
        }
    }

    /** Raises {@code unbacked-effect} on the sender unless the source has just activated the ability needed. */
    void checkBacking(Effect effect, @Nullable FoldedActor source, @Nullable String sender) {
        BackingRule backing = effect.rule.getNeedsAbility();
        if (backing == null) {
            return;
        }
        String ability = ability(backing.getAbility()).getName();
        Long activated = source == null ? null : source.activatedAtMicros(ability);
        if (activated == null || match.nowMicros() - activated > backing.getWithinMicros()) {
            Event finding = journal.draft(EventType.Finding, sender);
            finding.setEffect(effect.name);
            finding.setAbility(ability);
            Long lastChance = activated == null ? null : activated + backing.getWithinMicros();
            journal.raise(FindingKind.UNBACKED_EFFECT, journal.timed(finding, lastChance));
        }
    }

    private void checkGranted(AbilityRule ability, FoldedActor actor) {
        boolean granted = actor.abilities().contains(ability.getName())
                || active(actor)
                        .flatMap(instance -> instance.effectIn(match.book).rule.getGrantAbilities().stream())
                        .anyMatch(ability.getName()::equalsIgnoreCase);
        if (!granted) {
            throw illegal(RefusalReason.NOT_GRANTED, finding(ability, actor));
        }
    }

    private void checkCooldown(AbilityRule ability, FoldedActor actor) {
        if (ability.getCooldown() == null) {
            return;
        }
        for (String tag : match.book.effects.get(ability.getCooldown()).grantTags) {
            if (Tags.has(actor.heldTags(), tag)) {
                Long readyAt = active(actor)
                        .filter(instance -> Tags.has(instance.spec().getGrantTags(), tag))
                        .map(FoldedInstance::endsAtMicros)
                        .filter(Objects::nonNull)
                        .max(Long::compare)
                        .orElse(null);
                throw illegal(RefusalReason.COOLDOWN, journal.timed(finding(ability, actor), readyAt));
            }
        }
    }

    /** Looks at the draws that the cost will get without taking them, and raises none of its findings twice. */
    private void checkCost(AbilityRule ability, FoldedActor actor, Spec parent) {
        if (ability.getCost() == null) {
            return;
        }
        Effect cost = match.book.effects.get(ability.getCost());
        int[] peeked = {0};
        DrawsAndFindings peeking = scope -> match.draws.peek(actor, peeked[0]++);
        ApplicationScope scope = new ApplicationScope(
                cost, specs.application(cost, specs.childOf(parent, cost), actor), actor, 1, match.values, peeking);
        ExecutionResult result = new ExecutionResult();
        cost.executedTogether.calculation().accept(scope, result);
        for (ExecutionResult.PendingWrite output : result.outputs) {
            float current = actor.current(output.attribute());
            if (output.op() == Op.AddBase && current + output.magnitude() < 0) {
                Event finding = finding(ability, actor);
                finding.setAttribute(output.attribute().name);
                finding.setExpected((double) current);
                finding.setClaimed((double) -output.magnitude());
                throw illegal(RefusalReason.COST, finding);
            }
        }
    }

    private void checkNotBlocked(AbilityRule ability, FoldedActor actor) {
        boolean blocked = !Tags.meet(ability.getRequire(), actor.heldTags())
                || active(actor)
                        .anyMatch(instance ->
                                Tags.match(instance.effectIn(match.book).rule.getBlockAbilities(), ability.getTags()));
        if (blocked) {
            throw illegal(RefusalReason.BLOCKED, finding(ability, actor));
        }
    }

    private Refusal illegal(RefusalReason reason, Event finding) {
        finding.setDetail(reason.text());
        journal.raise(FindingKind.ILLEGAL_ABILITY, finding);
        return new Refusal(reason, null);
    }

    private Event finding(AbilityRule ability, FoldedActor actor) {
        Event finding = journal.draft(EventType.Finding, actor.id());
        finding.setAbility(ability.getName());
        return finding;
    }

    private AbilityRule ability(@Nullable String name) {
        return MatchInPlay.named(match.book.abilities, name, RefusalReason.UNKNOWN_ABILITY);
    }

    private static Stream<FoldedInstance> active(FoldedActor actor) {
        return actor.instances.stream().filter(instance -> !instance.inhibited());
    }
}
