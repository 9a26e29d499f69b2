package effectledger.engine.decide;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.Settling;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Attribute;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The commands {@code tag} and {@code observe}. */
final class ActorCommands {
    private static final double DEFAULT_TOLERANCE = 0.001;

    private final MatchInPlay match;
    private final Journal journal;

    ActorCommands(MatchInPlay match) {
        this.match = match;
        journal = match.journal;
    }

    /** Adds, then removes. Removing a loose tag that is not held does nothing. */
    void tag(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        Map<String, Integer> counts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        command.getAdd().forEach(tag -> count(tag, 1, actor, counts));
        command.getRemove().forEach(tag -> count(tag, -1, actor, counts));
        var newTags = counts.keySet().stream()
                .filter(tag -> counts.getOrDefault(tag, 0) > 0 && actor.looseTagCount(tag) == 0)
                .toList();
        if (!newTags.isEmpty()) {
            match.sizeLimits.require(actor, StoredSizes.numbered(newTags));
        }
        Event event = journal.draft(EventType.TagsChanged, actor.id());
        event.setLooseTags(FoldedActor.counted(counts));
        new Settling(match, actor).tagsChanged(journal.emit(event)).finish();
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
        double tolerance = Objects.requireNonNullElse(command.getTolerance(), DEFAULT_TOLERANCE);
        if (Math.abs(claimed - current) > (float) tolerance) {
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

    private void count(String given, int change, FoldedActor actor, Map<String, Integer> counts) {
        String tag = match.book.tag(given);
        long count = (long) counts.getOrDefault(tag, actor.looseTagCount(tag)) + change;
        if (count >= 0) {
            counts.put(tag, (int) Math.min(count, Integer.MAX_VALUE));
        }
    }
}
