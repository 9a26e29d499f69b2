package effectledger.engine.decide;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.AbilityChecks;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.OwedCosts;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.Specs;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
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

    /** The abilities as declared, without those that the rules lack. */
    List<String> declared(List<String> names, UnknownNames unknown) {
        return names.stream()
                .map(name -> unknown.findOrLeaveOut(match.book.abilities, name, RefusalReason.UNKNOWN_ABILITY))
                .filter(Objects::nonNull)
                .map(AbilityRule::getName)
                .toList();
    }

    void grant(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        Set<String> owned = new TreeSet<>(actor.abilities());
        UnknownNames unknown = new UnknownNames(match);
        owned.addAll(declared(command.getAdd(), unknown));
        declared(command.getRemove(), unknown).forEach(owned::remove);
        match.sizeLimits.require(actor, StoredSizes.texts(owned) - StoredSizes.texts(actor.abilities()));
        Event event = journal.draft(EventType.AbilitiesChanged, actor.id());
        event.setAbilities(List.copyOf(owned));
        journal.emit(event);
        unknown.raise(actor.id());
    }

    void activate(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        AbilityRule ability = ability(command.getAbility());
        Spec parent = specs.parent(command, actor, command.getTags());
        specs.checkRanges(command, actor.id());
        AbilityChecks.Verdict illegal = AbilityChecks.firstBroken(match, ability, actor, parent, true);
        if (illegal != null) {
            journal.raise(FindingKind.ILLEGAL_ABILITY, illegal.finding());
            throw new Refusal(illegal.reason(), null);
        }
        if (actor.activatedAtMicros(ability.getName()) == null) {
            match.sizeLimits.require(actor, StoredSizes.numbered(List.of(ability.getName())));
        }

        Event event = journal.draft(EventType.AbilityActivated, actor.id());
        event.setAbility(ability.getName());
        event.setDebts(owedCosts.afterActivating(ability, actor));
        journal.emit(event);

        List<FollowUpRule> own = new ArrayList<>();
        OwedCosts.costAndCooldown(ability)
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
        Event finding = AbilityChecks.unbacked(match, effect, source, sender);
        if (finding != null) {
            journal.raise(FindingKind.UNBACKED_EFFECT, finding);
        }
    }

    private AbilityRule ability(@Nullable String name) {
        return MatchInPlay.named(match.book.abilities, name, RefusalReason.UNKNOWN_ABILITY);
    }
}
