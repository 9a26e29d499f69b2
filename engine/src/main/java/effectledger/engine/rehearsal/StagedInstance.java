package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;

import effectledger.engine.effects.SpecCopies;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.ShortLists;
import effectledger.schemas.Application;
import effectledger.schemas.ApplicationNotes;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.Spec;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A recorded instance of a checked effect in the terms of the rules. It never changes. */
final class StagedInstance {
    final Effect effect;
    final InstanceState state;

    /** The attributes on which its modifiers may have moved for a reason that the rules cannot see. */
    final List<Attribute> drifting;

    /** The game's modifiers that stand for none of the effect's. */
    final List<ReportedModifier> extra;

    // What it was made from. Notes are drafts, so what can change in them is copied.
    private final Application recordedApplication;
    private final InstanceStatus recordedStatus;
    private final @Nullable ApplicationNotes notedApplication;
    private final InstanceStatus notedStatus;
    private final boolean doubted;
    private final @Nullable String followed;
    private final boolean sourceLost;

    /** @param isStaged whether an actor is in the same scratch match */
    StagedInstance(RecordedActor owner, InstanceState instance, Effect effect, Predicate<String> isStaged) {
        this.effect = effect;
        InstanceNotes notes = owner.notesOn(instance, effect);
        ApplicationNotes applied = InstanceNoting.applied(notes);
        Spec spec = applied.getApplication().getSpec();
        recordedApplication = instance.getApplication();
        recordedStatus = instance.getStatus();
        notedApplication = owner.notes(instance) != null ? applied : null;
        notedStatus = FoldedInstance.copyOf(notes.getStatus());
        doubted = notes.getDoubted();
        followed = spec.getFollowsSource() ? requireNonNull(spec.getSource()) : null;
        sourceLost = followed != null && !isStaged.test(followed);

        InstanceStatus status = FoldedInstance.copyOf(notedStatus);
        status.setStacks(recordedStatus.getStacks());
        status.setInhibited(recordedStatus.getInhibited());
        state = new InstanceState(
                instance.getNumber(),
                instance.getCreatedSeq(),
                instance.getAppliedSeq(),
                staged(applied.getApplication()),
                status,
                applied.getMagnitudes(),
                null);
        drifting = drifting(sourceLost || !applied.getOtherSpecs().isEmpty());
        List<ReportedModifier> claimed = InstanceNoting.modifiersOf(instance);
        extra = claimed == null || ModifierPairs.pairOff(effect, claimed)
                ? List.of()
                : new ModifierPairs(effect, claimed).extra;
    }

    /** Whether staging that instance would give this again. */
    @SuppressWarnings("ReferenceEquality") // The fold replaces these records, and never changes one.
    boolean standsFor(InstanceState instance, @Nullable InstanceNotes notes, Predicate<String> isStaged) {
        return instance.getApplication() == recordedApplication
                && instance.getStatus() == recordedStatus
                && instance.getNumber() == state.getNumber()
                && instance.getAppliedSeq() == state.getAppliedSeq()
                && (followed == null || sourceLost != isStaged.test(followed))
                && (notes == null
                        ? notedApplication == null
                        : notes.getApplied() == notedApplication
                                && notes.getDoubted() == doubted
                                && isAsNoted(notes.getStatus()));
    }

    boolean hasStatedModifiers() {
        return requireNonNull(recordedApplication.getRecorded()).getModifiers() != null;
    }

    /** A record's own {@code equals} takes -0.0 for 0.0. */
    private boolean isAsNoted(InstanceStatus status) {
        return notedStatus.equals(status) && Objects.equals(notedStatus.getPool(), status.getPool());
    }

    private Application staged(Application noted) {
        List<String> granted = Tags.union(
                effect.grantTags, effect.book.tags(recordedApplication.getSpec().getGrantTags()));
        Application application = noted;
        if (!granted.equals(noted.getSpec().getGrantTags())) {
            Spec spec = SpecCopies.copy(noted.getSpec());
            spec.setGrantTags(granted);
            application = SpecCopies.withSpec(noted, spec);
        }
        if (sourceLost) {
            application = SpecCopies.withSpec(application, application.getSpec());
            application.setFrozen(
                    effect.lasting.stream().map(modifier -> modifier.position).toList());
        }
        return application;
    }

    private List<Attribute> drifting(boolean inputsInDoubt) {
        List<Attribute> attributes = List.of();
        for (Modifier modifier : effect.lasting) {
            if (doubted || modifier.isReported() || (inputsInDoubt && modifier.isLive())) {
                attributes = ShortLists.plus(attributes, modifier.attribute);
            }
        }
        return attributes;
    }
}
