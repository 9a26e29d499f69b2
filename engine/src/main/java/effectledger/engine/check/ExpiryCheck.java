package effectledger.engine.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.effects.TimingFault;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks an {@code expire}: whether it was due, and whether the rules end the instance or only take a stack. */
final class ExpiryCheck {
    private record Outcome(
            List<TimingFault> faults,
            @Nullable Difference difference,
            @Nullable InstanceStatus status) {
        int findings() {
            return faults.size() + (difference == null ? 0 : 1);
        }
    }

    private ExpiryCheck() {}

    static void judge(Hearing hearing) {
        Effect effect = hearing.checkedEffect(hearing.lead);
        if (effect == null) {
            return;
        }
        InstanceNotes notes = hearing.notesBefore(hearing.lead, effect);
        InstanceState left = hearing.ownNow().instance(notes.getInstance());
        Outcome outcome = Attempt.Reading.of(
                        List.of(InstanceNoting.applied(notes).getApplication().getSpec()), hearing.ownBefore())
                .stream()
                .map(reading -> under(reading, hearing, notes.getInstance(), left))
                .min(Comparator.comparingInt(Outcome::findings))
                .orElseThrow();
        outcome.faults().forEach(hearing::find);
        hearing.differ(outcome.difference());
        if (left != null) {
            InstanceStatus status = FoldedInstance.copyOf(requireNonNullElse(outcome.status(), notes.getStatus()));
            status.setStacks(left.getStatus().getStacks());
            status.setEndsAtMicros(left.getStatus().getEndsAtMicros());
            status.setOverdue(false);
            notes.setStatus(status);
            notes.setRuledStatus(outcome.difference() == null ? null : outcome.status());
            notes.setDoubted(notes.getDoubted() || outcome.difference() != null);
            hearing.note(notes);
        }
        hearing.judged = true;
        hearing.judgesChanges = true;
    }

    private static Outcome under(Attempt.Reading reading, Hearing hearing, long number, @Nullable InstanceState left) {
        Rehearsal rehearsal =
                new Rehearsal(hearing.before().copy(staged -> reading.recast(staged, hearing.ownBefore())));
        FoldedInstance instance = requireNonNull(rehearsal.instance(hearing.own(), number));
        List<TimingFault> faults = TimingFault.ofExpiry(instance.status(), hearing.match.deadlines());
        rehearsal.runOut(instance);
        // Settling may take the rest of it too, which the game then reports as a removal.
        InstanceStatus status = rehearsal.events().get(0).getStatus();
        return new Outcome(faults, difference(hearing, status, left), status);
    }

    private static @Nullable Difference difference(
            Hearing hearing, @Nullable InstanceStatus ruled, @Nullable InstanceState left) {
        int expected = ruled == null ? 0 : ruled.getStacks();
        int claimed = left == null ? 0 : left.getStatus().getStacks();
        Long end = ruled == null ? null : ruled.getEndsAtMicros();
        Double remaining = hearing.command.getRemaining();
        if (left != null && end != null && remaining != null) {
            long run = end - hearing.match.nowMicros();
            long tolerance = hearing.match.deadlines().toleranceMicros();
            boolean agrees = Stream.of(run, left.getApplication().getRunMicros())
                    .anyMatch(micros -> micros != null && Math.abs(micros - Micros.of(remaining)) <= tolerance);
            if (!agrees && hearing.instanceBefore(hearing.lead).getApplication().getRunMicros() != null) {
                return Difference.inTime("duration", hearing.own(), run, Micros.of(remaining));
            }
        }
        return expected == claimed ? null : Difference.inStacks(hearing.own(), expected, claimed);
    }
}
