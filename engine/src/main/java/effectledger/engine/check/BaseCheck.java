package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.Range;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.Attribute;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.AssumedBase;
import effectledger.schemas.Command;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds each Base that a command reports, or should have, to its own writes and to the bounds. Where the game leaves a
 * Base unsaid, the rules' is assumed until it is next reported.
 */
final class BaseCheck {
    private final Hearing hearing;
    private final Outcomes outcomes;
    private final Claims claims;
    private boolean assumedMore;

    BaseCheck(Hearing hearing, Outcomes outcomes) {
        this.hearing = hearing;
        this.outcomes = outcomes;
        claims = hearing.claims;
    }

    void run() {
        claims.changed.forEach(this::noteReported);
        for (RecordedActor actor : hearing.now.values()) {
            // One that has just spawned is on that stage too if an effect from its last life still follows it.
            if (!hearing.was.containsKey(actor.id) || hearing.before().staged(actor.id) == null) {
                continue;
            }
            for (Attribute attribute : hearing.book.attributes.inOrder()) {
                RuledWrites.Place place = new RuledWrites.Place(actor.id, attribute);
                if (!attribute.isMeta()
                        && hearing.before().actor(actor.id).has(attribute)
                        && (claims.basesGiven.contains(place)
                                || outcomes.reaches(place)
                                || aBoundMoved(place)
                                || isHitUnsaid(place))) {
                    follow(actor, place);
                }
            }
        }
        if (assumedMore) {
            hearing.restage();
        }
    }

    /** A Current alone does not say what Base is. */
    private void noteReported(RuledWrites.Place place) {
        RecordedActor actor = hearing.now.get(place.actor());
        RecordedActor before = hearing.was.get(place.actor());
        Attribute attribute = place.attribute();
        if (actor == null || attribute.isMeta()) {
            return;
        }
        if (before == null || before.reported(attribute) == null) {
            Float base = before == null || before.isUnknown(attribute) ? null : (Float) before.base(attribute);
            actor.assumed.put(attribute.name, new AssumedBase(attribute.name, base));
        }
        if (claims.basesGiven.contains(place)) {
            actor.assumed.remove(attribute.name);
        }
    }

    private void follow(RecordedActor actor, RuledWrites.Place place) {
        Attribute attribute = place.attribute();
        RecordedActor before = requireNonNull(hearing.was.get(actor.id));
        boolean given = claims.basesGiven.contains(place);
        boolean followable = isFollowable(place);
        boolean knowable = followable && outcomes.knowsWritesTo(place);
        if (!given && (hearing.command.getChanges() == null || !before.isReported(attribute))) {
            Float base = knowable ? (Float) baseIn(outcomes.replayed(), place) : null;
            if (base == null || base != before.base(attribute)) {
                actor.assumed.put(attribute.name, new AssumedBase(attribute.name, base));
                assumedMore = true;
            }
        } else if (followable && hearing.judgesChanges && !hearing.differs() && (given || mustBeGiven(place))) {
            if (knowable) {
                judge(actor, place, before.base(attribute), actor.base(attribute));
            } else {
                judgeDrawn(place, before.base(attribute), actor.base(attribute));
            }
        }
    }

    /** A hit that gives only its {@code damage} or {@code healing} has moved health, and does not say to what. */
    private boolean isHitUnsaid(RuledWrites.Place place) {
        Command command = hearing.command;
        return command.getChanges() == null
                && (command.getDamage() != null || command.getHealing() != null)
                && place.actor().equals(hearing.own())
                && TotalCheck.isHealth(hearing, place.attribute().name);
    }

    /** What a bound does to another actor may come in a {@code set} of its own. */
    private boolean mustBeGiven(RuledWrites.Place place) {
        return outcomes.reaches(place) || hearing.answersForAllOf(place.actor());
    }

    private void judge(RecordedActor actor, RuledWrites.Place place, float before, float claimed) {
        Predicate<@Nullable Rehearsal> bearsOut =
                outcome -> outcome != null && Closeness.agree(baseIn(outcome, place), claimed, before);
        boolean right = bearsOut.test(outcomes.ruled())
                || bearsOut.test(outcomes.replayed())
                || bearsOut.test(outcomes.replayedPastShields())
                || (!outcomes.reaches(place)
                        && outcomes.isUnsettled(actor)
                        && (claimed == before || bearsOut.test(outcomes.settledFromBefore(actor.id))));
        if (!right) {
            hearing.differ(Difference.inValue(
                    "base", actor.id, place.attribute(), baseIn(outcomes.replayed(), place), claimed));
        }
    }

    private void judgeDrawn(RuledWrites.Place place, float before, float claimed) {
        Range bases = outcomes.basesWithinDraws(place);
        if (bases != null && !Closeness.agree(bases.nearestTo(claimed), claimed, before)) {
            hearing.differ(
                    Difference.inValue("base", place.actor(), place.attribute(), bases.nearestTo(claimed), claimed));
        }
    }

    /** Whether the rules could tell its Base from what was written to it. */
    private boolean isFollowable(RuledWrites.Place place) {
        Attribute attribute = place.attribute();
        StagedActor before = requireNonNull(hearing.before().staged(place.actor()));
        StagedActor after = requireNonNull(hearing.after().staged(place.actor()));
        // A game that was found to hold a Base outside its bounds may go on from there.
        boolean outOfBounds = before.recorded.suspended.contains(attribute.name)
                && before.ruledBase(attribute) != before.recorded.base(attribute);
        return !attribute.rule.getReported()
                && !before.recorded.isUnknown(attribute)
                && !before.foreign.contains(attribute)
                && !after.foreign.contains(attribute)
                && !outOfBounds
                && attribute.boundedBy.stream().allMatch(bound -> isFollowed(before, after, bound));
    }

    /** Whether the rules know where a bound was, and can tell how it came to where it is. */
    private boolean isFollowed(StagedActor before, StagedActor after, Attribute bound) {
        String id = after.recorded.id;
        FoldedActor staged = hearing.after().actor(id);
        if (before.recorded.isUnknown(bound) || outcomes.awaitsARemoval(after.recorded, bound)) {
            return false;
        }
        return after.isLeftToTheGame(bound)
                ? staged.current(bound) == hearing.before().actor(id).current(bound)
                : !staged.givenCurrents().contains(bound) || hearing.command.getChanges() == null;
    }

    private boolean aBoundMoved(RuledWrites.Place place) {
        if (!place.attribute().isBoundedByAnother()) {
            return false;
        }
        FoldedActor before = hearing.before().actor(place.actor());
        FoldedActor after = hearing.after().actor(place.actor());
        StagedActor ruledBefore = requireNonNull(hearing.before().staged(place.actor()));
        StagedActor ruledAfter = requireNonNull(hearing.after().staged(place.actor()));
        return place.attribute().boundedBy.stream()
                .anyMatch(bound -> before.current(bound) != after.current(bound)
                        || ruledBefore.ruledCurrent(bound) != ruledAfter.ruledCurrent(bound)
                        || outcomes.reaches(new RuledWrites.Place(place.actor(), bound)));
    }

    private static float baseIn(Rehearsal outcome, RuledWrites.Place place) {
        return outcome.match.actor(place.actor()).base(place.attribute());
    }
}
