package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Hit;
import effectledger.engine.RefusalReason;
import effectledger.engine.Verdict;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.schemas.Event;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Side;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Reads what the rules gave off a rehearsal. */
final class Rulings {
    private Rulings() {}

    static Verdict.Ruling refused(RefusalReason reason) {
        return new Verdict.Ruling(reason, List.of(), List.of(), null, 0, false, false);
    }

    static Verdict.Ruling executed(Rehearsal rehearsal) {
        RuledWrites writes = rehearsal.writes;
        return new Verdict.Ruling(null, List.copyOf(writes.all), List.of(), null, 1, false, writes.drawn());
    }

    /** @param magnitudes NaN for a modifier that is left out */
    static Verdict.Ruling lasting(
            Rehearsal rehearsal, Effect effect, Event applied, ToDoubleFunction<Modifier> magnitudes) {
        List<Hit.Output> modifiers = effect.lasting.stream()
                .map(each -> new Hit.Output(
                        Side.target, each.attribute.name, each.op, (float) magnitudes.applyAsDouble(each)))
                .filter(modifier -> !Float.isNaN(modifier.magnitude()))
                .toList();
        Long run = requireNonNull(applied.getApplication()).getRunMicros();
        InstanceStatus status = requireNonNull(applied.getStatus());
        return new Verdict.Ruling(
                null,
                List.copyOf(rehearsal.writes.all),
                modifiers,
                run == null ? null : Micros.seconds(run),
                status.getStacks(),
                status.getInhibited(),
                rehearsal.writes.drawn());
    }
}
