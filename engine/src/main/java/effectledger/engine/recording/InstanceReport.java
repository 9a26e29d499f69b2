package effectledger.engine.recording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.effects.RemovalReason;
import effectledger.engine.effects.SpecCopies;
import effectledger.engine.encoding.Micros;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.journal.Journal;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Application;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.NameKind;
import effectledger.schemas.RecordedEffect;
import effectledger.schemas.ReportedEffect;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.Spec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the game says of a lasting effect, laid over what it said before. Whatever it leaves out stays as it was. */
record InstanceReport(Application application, InstanceStatus status) {
    private static final RecordedEffect NOTHING_KNOWN = new RecordedEffect(List.of(), null, false);

    /** @param before the instance that it is about; null for a new one */
    static InstanceReport of(ReportedEffect said, @Nullable FoldedInstance before, Names names, long nowMicros) {
        Application application = before == null ? blank(said, names) : before.application();
        RecordedEffect known = requireNonNull(application.getRecorded());
        application = SpecCopies.withSpec(application, spec(said, application.getSpec(), names));
        application.setRecorded(new RecordedEffect(
                said.getTags() == null ? known.getTags() : names.tags(said.getTags()),
                said.getModifiers() == null ? known.getModifiers() : spelled(said.getModifiers(), names),
                said.getGrantTags() == null
                        ? known.getGrantsNoTags()
                        : said.getGrantTags().isEmpty()));
        if (said.getPeriod() != null) {
            // Unreal's period is 0 where there is none, and its duration is -1 where there is no end.
            application.setPeriodMicros(said.getPeriod() > 0 ? Micros.of(said.getPeriod()) : null);
        }
        InstanceStatus status = before == null ? firstStatus() : before.nextStatus();
        if (said.getDuration() != null) {
            Long run = said.getDuration() < 0 ? null : Micros.of(said.getDuration());
            application.setRunMicros(run);
            endAt(status, run == null ? null : nowMicros + run);
        }
        if (said.getRemaining() != null) {
            endAt(status, nowMicros + Micros.of(said.getRemaining()));
        }
        status.setStacks(requireNonNullElse(said.getStackCount(), status.getStacks()));
        status.setInhibited(requireNonNullElse(said.getInhibited(), status.getInhibited()));
        return new InstanceReport(application, status);
    }

    static void endAt(InstanceStatus status, @Nullable Long endsAtMicros) {
        status.setEndsAtMicros(endsAtMicros);
        status.setOverdue(false);
    }

    /** The bytes that it adds to the actor. */
    int growthBytes(@Nullable FoldedInstance before) {
        return StoredSizes.of(application) - (before == null ? 0 : StoredSizes.of(before.application()));
    }

    boolean differsFrom(FoldedInstance instance) {
        return !application.equals(instance.application()) || !status.equals(instance.status());
    }

    /** The draft of its application, as that instance of the actor. */
    Event applied(String actor, long number, Journal journal) {
        Spec spec = application.getSpec();
        Event event = journal.draft(EventType.EffectApplied, actor);
        event.setEffect(spec.getEffect());
        event.setSource(spec.getSource());
        event.setAbility(spec.getAbility());
        event.setInstance(number);
        event.setApplication(application);
        event.setStatus(status);
        return event;
    }

    /** The draft of the instance's change to this. Its type tells of the part that matters most. */
    Event adjusted(FoldedInstance instance, RemovalReason reason, Journal journal) {
        Event event = journal.draft(EventType.EffectAdjusted, instance);
        if (status.getInhibited() != instance.inhibited()) {
            event.setType(instance.inhibited() ? EventType.EffectResumed : EventType.EffectInhibited);
        } else if (status.getStacks() != instance.stacks()) {
            event.setType(EventType.StackChanged);
            event.setReason(reason.text());
        }
        event.setApplication(application.equals(instance.application()) ? null : application);
        event.setStatus(status);
        return event;
    }

    private static Application blank(ReportedEffect said, Names names) {
        Application application = new Application();
        application.setSpec(SpecCopies.orphan());
        application.getSpec().setEffect(names.spell(NameKind.effect, said.getEffect()));
        application.setHandle(said.getHandle());
        application.setTargetSnapshots(List.of());
        application.setTargetTags(List.of());
        application.setFrozen(List.of());
        application.setRecorded(NOTHING_KNOWN);
        return application;
    }

    private static InstanceStatus firstStatus() {
        InstanceStatus status = new InstanceStatus();
        status.setStacks(1);
        return status;
    }

    private static Spec spec(ReportedEffect said, Spec known, Names names) {
        Spec spec = SpecCopies.withValues(known, said.getSetByCaller());
        spec.setLevel(requireNonNullElse(said.getLevel(), known.getLevel()));
        if (said.getSource() != null) {
            spec.setSource(said.getSource());
        }
        if (said.getAbility() != null) {
            spec.setAbility(names.spell(NameKind.ability, said.getAbility()));
        }
        if (said.getGrantTags() != null) {
            spec.setGrantTags(names.tags(said.getGrantTags()));
        }
        if (!said.getMeta().isEmpty()) {
            spec.setMeta(said.getMeta());
        }
        return spec;
    }

    private static List<ReportedModifier> spelled(List<ReportedModifier> modifiers, Names names) {
        return modifiers.stream()
                .map(each -> new ReportedModifier(
                        names.spell(NameKind.attribute, each.getAttribute()),
                        each.getOp(),
                        each.getMagnitude(),
                        each.getChannel()))
                .toList();
    }
}
