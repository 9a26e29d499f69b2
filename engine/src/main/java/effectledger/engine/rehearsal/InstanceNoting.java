package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.effects.SpecCopies;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Application;
import effectledger.schemas.ApplicationNotes;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the notes on a recorded instance. The state may hold those that it is given, so it never changes them. */
public final class InstanceNoting {
    private InstanceNoting() {}

    /** For an instance whose application the rules did not see. Its next tick will show its schedule. */
    public static InstanceNotes fromRecord(InstanceState instance, Effect effect) {
        Spec spec = SpecCopies.copy(instance.getApplication().getSpec());
        spec.setEffect(effect.name);
        spec.setContextTags(List.of());
        spec.setMeta(Map.of());
        spec.setSourceTags(effect.tags);
        spec.setFollowsSource(spec.getSource() != null && !effect.followedOnSource.isEmpty());
        Application application = SpecCopies.withSpec(instance.getApplication(), spec);
        application.setRecorded(null);
        application.setPeriodMicros(effect.rule.getPeriod() == null ? null : application.getPeriodMicros());

        boolean specUnknown = !effect.targetSnapshots.isEmpty() || (spec.getSource() != null && effect.readsSpecTime());
        List<ReportedModifier> modifiers = modifiersOf(instance);
        ModifierPairs pairs = new ModifierPairs(effect, requireNonNullElse(modifiers, List.of()));
        List<ModifierValue> magnitudes = new ArrayList<>();
        List<Integer> frozen = new ArrayList<>();
        for (Modifier modifier : effect.lasting) {
            ReportedModifier claimed = pairs.claimedFor(modifier);
            if (claimed != null) {
                magnitudes.add(new ModifierValue(instance.getNumber(), modifier.position, claimed.getMagnitude()));
            }
            frozen.add(modifier.position);
        }
        // Nothing says which of them would feed themselves, so none is computed again.
        application.setFrozen(frozen);
        boolean doubted = effect.liveModifiers > 0 || (modifiers == null && !effect.lasting.isEmpty());
        return new InstanceNotes(
                instance.getNumber(),
                new ApplicationNotes(application, magnitudes, List.of(), specUnknown),
                FoldedInstance.copyOf(instance.getStatus()),
                null,
                doubted,
                null);
    }

    /** A copy whose status may be changed. */
    public static InstanceNotes copy(InstanceNotes notes) {
        return new InstanceNotes(
                notes.getInstance(),
                notes.getApplied(),
                FoldedInstance.copyOf(notes.getStatus()),
                notes.getRuledStatus(),
                notes.getDoubted(),
                notes.getRemovalDueMicros());
    }

    /** A copy of the status, with the rules' stacks, end and inhibition where the game was found to differ. */
    public static InstanceStatus asRuled(InstanceStatus status, InstanceNotes notes) {
        InstanceStatus copy = FoldedInstance.copyOf(status);
        InstanceStatus ruled = notes.getRuledStatus();
        if (ruled != null) {
            copy.setStacks(ruled.getStacks());
            copy.setEndsAtMicros(ruled.getEndsAtMicros());
            copy.setInhibited(ruled.getInhibited());
        }
        return copy;
    }

    /** Each status that the game may rightly go on from. */
    public static Stream<InstanceStatus> statuses(InstanceNotes notes) {
        return Stream.concat(Stream.of(notes.getStatus()), Stream.ofNullable(notes.getRuledStatus()));
    }

    public static InstanceStatus withStacks(InstanceStatus status, int stacks) {
        InstanceStatus copy = FoldedInstance.copyOf(status);
        copy.setStacks(stacks);
        return copy;
    }

    /** What its application fixed. Only an event leaves that out. */
    public static ApplicationNotes applied(InstanceNotes notes) {
        return requireNonNull(notes.getApplied());
    }

    /** The game's own modifiers; null if it did not say. */
    public static @Nullable List<ReportedModifier> modifiersOf(InstanceState instance) {
        return requireNonNull(instance.getApplication().getRecorded()).getModifiers();
    }
}
