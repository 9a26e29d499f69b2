package effectledger.engine.decide;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.LooseTagChanges;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.Settling;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.Objects;

/** The commands {@code tag}, {@code signal} and {@code observe}. */
final class ActorCommands {
    private final MatchInPlay match;
    private final Journal journal;

    ActorCommands(MatchInPlay match) {
        this.match = match;
        journal = match.journal;
    }

    /** Adds, then removes. Removing a loose tag that is not held does nothing. */
    void tag(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        LooseTagChanges tags = new LooseTagChanges(actor, match.book::tag)
                .add(command.getAdd())
                .remove(command.getRemove());
        if (tags.growthBytes() > 0) {
            match.sizeLimits.require(actor, tags.growthBytes());
        }
        Event event = journal.draft(EventType.TagsChanged, actor.id());
        event.setLooseTags(tags.counts());
        new Settling(match, actor).tagsChanged(journal.emit(event)).finish();
    }

    void signal(Command command) {
        Event event =
                journal.draft(EventType.Signal, match.actor(command.getActor()).id());
        Effect effect = command.getEffect() == null ? null : match.book.effects.find(command.getEffect());
        event.setSignal(command.getSignal());
        event.setSource(command.getSource());
        event.setEffect(effect == null ? command.getEffect() : effect.name);
        journal.emit(event);
    }

    void observe(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        Attribute attribute =
                MatchInPlay.named(match.book.attributes, command.getAttribute(), RefusalReason.UNKNOWN_ATTRIBUTE);
        if (!actor.has(attribute)) {
            throw new Refusal(RefusalReason.UNKNOWN_ATTRIBUTE, attribute.name);
        }
        float base = actor.base(attribute);
        float current = actor.current(attribute);
        float claimed = Objects.requireNonNull(command.getValue());
        Event event = journal.emit(comparison(EventType.Observed, actor, attribute, claimed));
        if (!Observations.agrees(event)) {
            journal.raise(FindingKind.MISMATCH, comparison(EventType.Finding, actor, attribute, claimed));
        }
        // Under modifiers, a Current alone does not say what Base is.
        float adopted = command.getBase() != null ? command.getBase() : current == base ? claimed : base;
        if (command.getAdopt() && adopted != base && !attribute.isMeta()) {
            new Settling(match, actor)
                    .carriedBy(event)
                    .dueTo(actor.lastHitAt(match.nowMicros(), attribute))
                    .write(attribute, adopted)
                    .finish();
        }
    }

    private Event comparison(EventType type, FoldedActor actor, Attribute attribute, float claimed) {
        Event event = journal.draft(type, actor.id());
        event.setAttribute(attribute.name);
        event.setExpected((double) actor.current(attribute));
        event.setClaimed((double) claimed);
        return event;
    }
}
