package effectledger.engine.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.FindingKind;
import effectledger.engine.effects.Deadlines;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.SpecCopies;
import effectledger.engine.effects.TickCheck;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.Periods;
import effectledger.engine.rehearsal.Readability;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.ApplicationNotes;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Checks a {@code period}: whether it was due, and what it executed. */
final class TickingCheck implements Attempt.Trial {
    private final Hearing hearing;
    private final Effect effect;
    private final InstanceNotes notes;
    private final ApplicationNotes applied;
    private final List<Spec> specs = new ArrayList<>();

    private TickingCheck(Hearing hearing, Effect effect) {
        this.hearing = hearing;
        this.effect = effect;
        notes = hearing.notesBefore(hearing.lead, effect);
        applied = InstanceNoting.applied(notes);
        specs.add(applied.getApplication().getSpec());
        specs.addAll(applied.getOtherSpecs());
    }

    static void judge(Hearing hearing) {
        Effect effect = hearing.checkedEffect(hearing.lead);
        if (effect == null) {
            return;
        }
        hearing.checkRanges(requireNonNullElse(hearing.lead.getSource(), hearing.own()));
        TickingCheck check = new TickingCheck(hearing, effect);
        check.judgeTime();
        boolean inputsKnown = !check.applied.getSpecUnknown()
                && Readability.knowsLive(hearing.before(), effect, check.specs.get(0), hearing.own());
        Attempt.settle(hearing, effect, Attempt.Reading.of(check.specs, hearing.ownBefore()), inputsKnown, check);
        check.judgeInhibition();
        RemovalCheck.noteThoseDue(hearing);
    }

    @Override
    public Attempt under(Attempt.Reading reading, Function<MatchInPlay, Rehearsal> rehearse) {
        Rehearsal rehearsal = rehearse.apply(hearing.before().copy(staged -> {
            FoldedInstance read = staged.number() != notes.getInstance()
                    ? staged
                    : staged.with(SpecCopies.withSpec(staged.application(), reading.spec()), staged.status());
            return reading.recast(read, hearing.ownBefore());
        }));
        if (effect.isPeriodic()) {
            rehearsal.tick(
                    requireNonNull(rehearsal.instance(hearing.own(), notes.getInstance())),
                    hearing.command.getSetByCaller());
        }
        Difference difference = WriteCheck.firstDifference(hearing, rehearsal);
        return new Attempt(
                rehearsal,
                difference == null ? List.of() : List.of(difference),
                notesWith(reading.spec()),
                Rulings.executed(rehearsal));
    }

    private void judgeTime() {
        Long period = Periods.heldTo(effect, applied.getApplication(), hearing.instanceBefore(hearing.lead));
        if (period == null) {
            return;
        }
        if (notes.getStatus().getNextTickMicros() == null || notes.getStatus().getInhibited()) {
            Periods.unschedule(notes.getStatus());
            // It was due a little before it came, or at any time in a long frame.
            Deadlines deadlines = hearing.match.deadlines();
            long earliest = deadlines.judgedAtMicros() - Math.min(deadlines.toleranceMicros(), period) / 2;
            notes.getStatus().setNextTickMicros(deadlines.nowMicros() + period);
            notes.getStatus().setOtherTickMicros(earliest + period);
            return;
        }
        TickCheck tick = TickCheck.of(notes.getStatus(), period, hearing.match.deadlines());
        boolean early = tick.fault() != null && tick.fault().kind() == FindingKind.EARLY_TICK;
        if (early) {
            allowForTheOldPhase(tick.status(), notes.getStatus().getNextTickMicros(), period);
        }
        notes.setStatus(tick.status());
        if (tick.fault() != null) {
            hearing.find(tick.fault());
        }
    }

    /** The timer may have started afresh, or only this tick was early. Many early ticks excuse no long pause. */
    private void allowForTheOldPhase(InstanceStatus status, long dueMicros, long periodMicros) {
        long afresh = hearing.match.nowMicros() + periodMicros;
        status.setOtherTickMicros(afresh);
        status.setNextTickMicros(Math.min(dueMicros, afresh) + periodMicros);
    }

    /** A tick says that the game does not hold the instance inhibited. It is told so once. */
    private void judgeInhibition() {
        InstanceNotes kept = requireNonNull(hearing.ownNow().instanceNotes.get(notes.getInstance()));
        boolean told = kept.getRuledStatus() != null && kept.getRuledStatus().getInhibited();
        if (!told
                && !Tags.meet(
                        effect.rule.getRequireOngoing(),
                        hearing.before().actor(hearing.own()).heldTags())) {
            hearing.differ(Difference.inInhibition(hearing.own(), false));
            InstanceStatus ruled = InstanceNoting.asRuled(kept.getStatus(), kept);
            ruled.setInhibited(true);
            kept.setRuledStatus(ruled);
        }
    }

    /** The spec that bore this tick out is tried first for the next. */
    private InstanceNotes notesWith(Spec taken) {
        InstanceNotes copy = InstanceNoting.copy(notes);
        if (!taken.equals(specs.get(0))) {
            copy.setApplied(new ApplicationNotes(
                    SpecCopies.withSpec(applied.getApplication(), taken),
                    applied.getMagnitudes(),
                    specs.stream().filter(spec -> !spec.equals(taken)).toList(),
                    applied.getSpecUnknown()));
        }
        return copy;
    }
}
