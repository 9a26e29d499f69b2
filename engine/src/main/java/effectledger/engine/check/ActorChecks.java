package effectledger.engine.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.FindingKind;
import effectledger.engine.Verdict;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.Periods;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.schemas.Event;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.Lifespan;
import effectledger.schemas.ReportedEffect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the commands that are about an actor and no effect. What they say of values is judged afterwards. */
final class ActorChecks {
    private static final double DEFAULT_TOLERANCE = 0.001;

    private ActorChecks() {}

    /** The game may spawn an actor with any values. */
    static void spawn(Hearing hearing) {
        hearing.ownNow().beginAfresh(hearing.match.state.gapSeq());
    }

    static void grant(Hearing hearing) {
        hearing.ownNow().noteAbilitiesListed();
    }

    static void tag(Hearing hearing) {
        if (hearing.command.getChanges() != null && hearing.ownIsKnown()) {
            hearing.judgesChanges = true;
            hearing.judged = true;
        }
    }

    static void set(Hearing hearing) {
        if (!hearing.ownIsKnown()) {
            return;
        }
        Claims claims = hearing.claims;
        if (hearing.book.isGameChange(hearing.command.getReason())) {
            hearing.cannotCheck(Verdict.Why.GAME_CHANGE);
            return;
        }
        hearing.judgesChanges = true;
        hearing.judged = true;
        if (claims.changed.stream().allMatch(place -> place.attribute().rule.getReported())) {
            if (claims.changesUndeclared()) {
                hearing.cannotCheck(Verdict.Why.UNDECLARED_ATTRIBUTE);
            } else if (!claims.changed.isEmpty()) {
                hearing.cannotCheck(Verdict.Why.REPORTED_ATTRIBUTE);
            }
        }
    }

    /** One that follows a gap or brings a new actor is taken as it is. Any other is judged as a {@code set}. */
    static void sync(Hearing hearing) {
        RecordedActor actor = hearing.ownNow();
        RecordedActor before = hearing.was.get(actor.id);
        if (hearing.command.getNoAbilities()) {
            actor.noteAbilitiesListed();
        }
        if (before == null || before.stale()) {
            boolean listsEffects = hearing.command.getEffects() != null
                    || (before != null
                            && before.state.getOpenSync() != null
                            && before.state.getOpenSync().getUnlisted() != null);
            takeAsItIs(hearing, actor, listsEffects);
            return;
        }
        set(hearing);
        for (Event event : hearing.events) {
            InstanceState old = event.getInstance() == null ? null : before.instance(event.getInstance());
            InstanceState left = event.getInstance() == null ? null : actor.instance(event.getInstance());
            Effect effect =
                    old == null && left == null ? null : actor.checkedEffect(old != null ? old : requireNonNull(left));
            if (effect != null && old == null) {
                hearing.note(InstanceNoting.fromRecord(requireNonNull(left), effect));
            } else if (effect != null) {
                followInstance(hearing, event, effect, left);
            }
        }
    }

    /** After a mismatch, further claims are not judged until one has agreed. */
    static void observe(Hearing hearing) {
        Attribute attribute = hearing.book.attributes.find(requireNonNull(hearing.command.getAttribute()));
        RecordedActor actor = hearing.ownNow();
        if (attribute == null || attribute.rule.getReported() || !actor.has(attribute)) {
            boolean reported = attribute != null && attribute.rule.getReported();
            hearing.cannotCheck(reported ? Verdict.Why.REPORTED_ATTRIBUTE : Verdict.Why.UNDECLARED_ATTRIBUTE);
            return;
        }
        if (!hearing.ownIsKnown()) {
            return;
        }
        StagedActor staged = requireNonNull(hearing.before().staged(actor.id));
        float current = hearing.before().actor(actor.id).current(attribute);
        float claimed = requireNonNull(hearing.command.getValue());
        double tolerance = requireNonNullElse(hearing.command.getTolerance(), DEFAULT_TOLERANCE);
        hearing.judged = true;
        if (Math.abs(claimed - current) <= (float) tolerance) {
            actor.misobserved.remove(attribute.name);
        } else if ((actor.isReported(attribute) || staged.explainsCurrent(attribute))
                && actor.misobserved.add(attribute.name)) {
            hearing.differ(new Difference(
                    FindingKind.MISMATCH, actor.id, attribute.name, (double) current, (double) claimed, null));
        } else {
            hearing.cannotCheck(Verdict.Why.UNKNOWN_INPUT);
        }
    }

    private static void takeAsItIs(Hearing hearing, RecordedActor actor, boolean listsEffects) {
        if (hearing.command.getMore()) {
            actor.awaitTheRest();
            return;
        }
        actor.beginAfresh(hearing.match.state.gapSeq());
        actor.forgetUntil(hearing.match.nowMicros());
        for (InstanceState instance : actor.instances()) {
            Effect effect = actor.checkedEffect(instance);
            if (effect != null) {
                InstanceNotes notes = InstanceNoting.fromRecord(instance, effect);
                // Unless the effects are listed, any of them may have ended in the gap.
                notes.getStatus().setOverdue(!listsEffects);
                if (effect.rule.getLifespan() == Lifespan.timed && !isTimeLeftKnown(hearing, instance)) {
                    // It may end at any time from now on.
                    notes.getStatus().setEndsAtMicros(hearing.match.nowMicros());
                    notes.getStatus().setOverdue(true);
                }
                notes.setDoubted(notes.getDoubted() || !listsEffects);
                hearing.note(notes);
            }
        }
    }

    private static boolean isTimeLeftKnown(Hearing hearing, InstanceState instance) {
        return instance.getStatus().getEndsAtMicros() != null
                && requireNonNullElse(hearing.command.getEffects(), List.<ReportedEffect>of()).stream()
                        .filter(listed -> listed.getRemaining() == null)
                        .noneMatch(listed -> listed.getHandle()
                                .equals(instance.getApplication().getHandle()));
    }

    private static void followInstance(Hearing hearing, Event event, Effect effect, @Nullable InstanceState left) {
        InstanceNotes notes = hearing.notesBefore(event, effect);
        if (!hearing.judgesChanges) {
            if (left != null) {
                hearing.note(InstanceNoting.fromRecord(left, effect));
            }
            return;
        }
        if (left != null) {
            AdjustCheck.moveEnd(hearing, event, effect, notes, left.getStatus().getEndsAtMicros());
            if (left.getStatus().getInhibited() != notes.getStatus().getInhibited()) {
                notes.getStatus().setInhibited(left.getStatus().getInhibited());
                Periods.unschedule(notes.getStatus());
            }
        }
        RemovalCheck.judgeOne(hearing, event, effect, notes);
    }
}
