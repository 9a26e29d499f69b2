package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Verdict;
import effectledger.engine.effects.Cooldowns;
import effectledger.engine.effects.Deadlines;
import effectledger.engine.effects.RemovalReason;
import effectledger.engine.effects.TimingFault;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Tags;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;

/**
 * Checks the taking away of instances and stacks. Game code may remove any effect, so one that the rules do not explain
 * is only counted, unless it is a cooldown.
 */
final class RemovalCheck {
    private RemovalCheck() {}

    static void judge(Hearing hearing) {
        hearing.judgesChanges = true;
        for (Event event : hearing.events) {
            if (event.getType() == EventType.EffectRemoved
                    || event.getType() == EventType.StackChanged
                    || event.equals(hearing.lead)) {
                Effect effect = hearing.checkedEffect(event);
                hearing.judgesChanges &= effect != null;
                if (effect != null) {
                    InstanceNotes notes = hearing.notesBefore(event, effect);
                    judgeOne(hearing, event, effect, notes);
                    hearing.judged = true;
                }
            }
        }
    }

    /** Judges the stacks that an event took from an instance or gave it, and notes what is left. */
    static void judgeOne(Hearing hearing, Event event, Effect effect, InstanceNotes notes) {
        InstanceState left = hearing.ownNow().instance(notes.getInstance());
        int had = hearing.instanceBefore(event).getStatus().getStacks();
        int has = left == null ? 0 : left.getStatus().getStacks();
        InstanceStatus ruled = notes.getRuledStatus();
        boolean comesRound = ruled != null && ruled.getStacks() == has;
        if (has > had && !comesRound) {
            hearing.differ(Difference.inStacks(hearing.own(), had, has), event);
            notes.setRuledStatus(InstanceNoting.asRuled(notes.getStatus(), notes));
            notes.setDoubted(true);
        } else if (has < had && !comesRound && !isExplained(hearing, effect, notes)) {
            judgeUnexplained(hearing, event, effect, notes, had - has, left == null);
        }
        if (left != null) {
            if (has < had && ruled != null && !comesRound) {
                notes.setRuledStatus(InstanceNoting.withStacks(ruled, Math.max(1, ruled.getStacks() - (had - has))));
            }
            notes.getStatus().setStacks(has);
            notes.setRemovalDueMicros(has < had ? null : notes.getRemovalDueMicros());
            hearing.note(notes);
        }
    }

    /** Notes which instances the rules' own try at the command removed. The game reports each by itself. */
    static void noteThoseDue(Hearing hearing) {
        for (Event event : requireNonNull(hearing.rehearsal).events()) {
            boolean removes = event.getType() == EventType.EffectRemoved || event.getType() == EventType.StackChanged;
            RecordedActor owner = removes ? hearing.now.get(event.getActor()) : null;
            InstanceNotes notes = owner == null ? null : owner.instanceNotes.get(requireNonNull(event.getInstance()));
            if (owner != null
                    && notes != null
                    && !RemovalReason.EMPTY_POOL.text().equals(event.getReason())) {
                InstanceNotes due = InstanceNoting.copy(notes);
                due.setRemovalDueMicros(hearing.match.nowMicros());
                owner.instanceNotes.put(due);
            }
        }
    }

    /** Whether the rules have just taken it away, and the game has yet to say so. */
    static boolean isDue(InstanceNotes notes, Deadlines deadlines) {
        Long due = notes.getRemovalDueMicros();
        return due != null && !deadlines.isLate(due);
    }

    private static boolean isExplained(Hearing hearing, Effect effect, InstanceNotes notes) {
        Deadlines deadlines = hearing.match.deadlines();
        Float pool = notes.getStatus().getPool();
        return isDue(notes, deadlines)
                || (effect.absorbs != null && (pool == null || Closeness.agree(pool, 0)))
                || InstanceNoting.statuses(notes)
                        .map(InstanceStatus::getEndsAtMicros)
                        .anyMatch(end -> end != null && !deadlines.isEarly(end))
                || (effect.rule.getRemoveWhen() != null && tagsRemove(hearing, effect, notes.getInstance()));
    }

    private static boolean tagsRemove(Hearing hearing, Effect effect, long number) {
        if (Tags.match(
                effect.rule.getRemoveWhen(),
                hearing.before().actor(hearing.own()).heldTags())) {
            return true;
        }
        Rehearsal rehearsal = new Rehearsal(hearing.before().copy());
        rehearsal.followTags(hearing.own());
        return rehearsal.instance(hearing.own(), number) == null;
    }

    private static void judgeUnexplained(
            Hearing hearing, Event event, Effect effect, InstanceNotes notes, int stacks, boolean ended) {
        if (ended && notes.getStatus().getEndsAtMicros() != null && Cooldowns.isCooldown(effect)) {
            judgeCut(hearing, event, effect, notes, hearing.match.nowMicros());
        } else {
            hearing.count(Verdict.Oddity.Kind.UNEXPLAINED_REMOVAL, hearing.own(), effect.name, null, stacks);
        }
    }

    /** Judges a new end for an instance, which matters only if it is a cooldown's and is earlier. */
    static void judgeCut(Hearing hearing, Event event, Effect effect, InstanceNotes notes, long newEndMicros) {
        Long end = notes.getStatus().getEndsAtMicros();
        if (end == null || newEndMicros >= end || !Cooldowns.isCooldown(effect)) {
            return;
        }
        if (effect.rule.getAdjustable()) {
            hearing.count(
                    Verdict.Oddity.Kind.COOLDOWN_CUT,
                    hearing.own(),
                    effect.name,
                    null,
                    Micros.seconds(end - newEndMicros));
            return;
        }
        Deadlines deadlines = hearing.match.deadlines();
        TimingFault cut = Cooldowns.cutByAdjust(effect, notes.getStatus(), newEndMicros, deadlines);
        InstanceStatus ruled = InstanceNoting.asRuled(notes.getStatus(), notes);
        if (cut != null && Cooldowns.cutByAdjust(effect, ruled, newEndMicros, deadlines) != null) {
            hearing.differ(Difference.of(cut, hearing.own()), event);
        }
    }
}
