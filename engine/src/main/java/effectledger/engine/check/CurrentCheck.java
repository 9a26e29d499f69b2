package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.Attribute;
import effectledger.schemas.AssumedBase;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.CommandType;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds each Current that a command reports, or should have, to its Base and its modifiers. One that differs is
 * suspended, whether or not that was a finding, until it agrees again.
 */
final class CurrentCheck {
    private final Hearing hearing;
    private final Outcomes outcomes;

    CurrentCheck(Hearing hearing, Outcomes outcomes) {
        this.hearing = hearing;
        this.outcomes = outcomes;
    }

    void run() {
        boolean assumedMore = false;
        for (RecordedActor actor : hearing.now.values()) {
            StagedActor after = hearing.after().staged(actor.id);
            StagedActor before = hearing.before().staged(actor.id);
            if (after == null || (before != null && isUntouched(actor))) {
                continue;
            }
            for (Attribute attribute : hearing.book.attributes.inOrder()) {
                if (actor.reported(attribute) != null && !attribute.isMeta()) {
                    assumedMore |= follow(before, after, new RuledWrites.Place(actor.id, attribute));
                }
            }
        }
        if (assumedMore) {
            hearing.restage();
        }
    }

    /** Whether both stages share it, and the command says nothing of it. It then has no suspended Current either. */
    private boolean isUntouched(RecordedActor actor) {
        return !hearing.claims.actors.contains(actor.id)
                && hearing.before().actor(actor.id).equals(hearing.after().actor(actor.id));
    }

    /** Says whether it had to assume a value. */
    private boolean follow(@Nullable StagedActor before, StagedActor after, RuledWrites.Place place) {
        RecordedActor actor = after.recorded;
        Attribute attribute = place.attribute();
        boolean listed = hearing.claims.changed.contains(place);
        AttributeValue claimed = requireNonNull(actor.reported(attribute));
        if (!listed && !actor.isReported(attribute)) {
            return false;
        }
        if (listed && new AssumedBase(attribute.name, claimed.getBase()).equals(actor.assumed.get(attribute.name))) {
            actor.assumed.remove(attribute.name);
        }
        boolean foreignMoved =
                before != null && before.foreign.contains(attribute) != after.foreign.contains(attribute);
        boolean agrees = Closeness.agree(after.ruledCurrent(attribute), claimed.getCurrent(), claimed.getBase());
        boolean moved = before == null || before.ruledCurrent(attribute) != after.ruledCurrent(attribute);
        if (before != null && !listed && hearing.command.getChanges() == null && (foreignMoved || (moved && !agrees))) {
            // The recorded Current is out of date, through no fault of the game's.
            Float base = after.explainsCurrent(attribute) && !after.doubted.contains(attribute)
                    ? (Float) claimed.getBase()
                    : null;
            actor.assumed.put(attribute.name, new AssumedBase(attribute.name, base));
            return true;
        }
        if (!after.explainsCurrent(attribute)) {
            return false;
        }
        if (agrees) {
            actor.suspended.remove(attribute.name);
            judgeSynced(after, place, claimed.getCurrent());
        } else if (listed || moved || foreignMoved) {
            judge(after, place, listed, claimed.getCurrent());
        }
        return false;
    }

    private void judge(StagedActor after, RuledWrites.Place place, boolean listed, float claimed) {
        RecordedActor actor = after.recorded;
        Attribute attribute = place.attribute();
        boolean judged = hearing.judgesChanges
                && !hearing.differs()
                && hearing.before().staged(actor.id) != null
                && actor.state.getOpenSync() == null
                && !actor.suspended.contains(attribute.name)
                && !after.doubted.contains(attribute);
        if (judged && ((!listed && !hearing.answersForAllOf(actor.id)) || isOnItsWay(actor, place, claimed))) {
            return;
        }
        if (judged) {
            hearing.differ(Difference.inValue("current", actor.id, attribute, after.ruledCurrent(attribute), claimed));
        }
        actor.suspended.add(attribute.name);
    }

    /** Inhibitions and removals come as commands of their own, and what they do to values may come with any of them. */
    private boolean isOnItsWay(RecordedActor actor, RuledWrites.Place place, float claimed) {
        if (outcomes.awaitsARemoval(actor, place.attribute())) {
            return true;
        }
        return outcomes.isUnsettled(actor)
                && (claimed == hearing.before().actor(actor.id).current(place.attribute())
                        || Stream.of(outcomes.ruled(), outcomes.replayed(), outcomes.tagsFollowed(actor.id))
                                .anyMatch(outcome ->
                                        outcome != null && Closeness.agree(outcome.ruledCurrent(place), claimed)));
    }

    /** A {@code sync} with no gap before it cannot account for a Current by the effects that it brings itself. */
    private void judgeSynced(StagedActor after, RuledWrites.Place place, float claimed) {
        StagedActor before = hearing.before().staged(place.actor());
        Attribute attribute = place.attribute();
        if (hearing.command.getType() == CommandType.sync
                && hearing.judgesChanges
                && hearing.events.size() > 1
                && before != null
                && before.recorded.isReported(attribute)
                && !before.isLeftToTheGame(attribute)
                && !before.doubted.contains(attribute)
                && !Closeness.agree(
                        outcomes.underTheEffectsBefore(after.recorded).ruledCurrent(attribute), claimed)) {
            hearing.differ(
                    Difference.inValue("current", place.actor(), attribute, before.ruledCurrent(attribute), claimed));
        }
    }
}
