package effectledger.engine.recording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.RefusalReason;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.RemovalReason;
import effectledger.engine.effects.SizeLimits;
import effectledger.engine.effects.SpecCopies;
import effectledger.engine.effects.Specs;
import effectledger.engine.encoding.Micros;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.NameKind;
import effectledger.schemas.ReportedEffect;
import effectledger.schemas.Spec;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records the commands that apply effects, and those that act on the instances that they select. */
final class EffectRecording {
    private final MatchInPlay match;
    private final Journal journal;
    private final Names names;

    EffectRecording(MatchInPlay match, Names names) {
        this.match = match;
        this.names = names;
        journal = match.journal;
    }

    void makeSpec(Command command) {
        Spec spec = specOf(command);
        spec.setContextTags(names.tags(command.getTags()));
        spec.setGrantTags(names.tags(command.getGrantTags()));
        spec.setDurationMicros(
                command.getDuration() == null || command.getDuration() < 0 ? null : Micros.of(command.getDuration()));
        match.sizeLimits.requireInMatch(StoredSizes.FIXED + StoredSizes.of(spec));
        journal.emit(names.carriedBy(Specs.held(spec, command, journal)));
    }

    /** The source need not be alive: a projectile outlives its caster. */
    void apply(Command command) {
        FoldedActor target = match.actor(command.getTarget());
        Spec spec = command.getSpec() == null ? specOf(command) : match.heldSpec(command.getSpec());
        if (command.getHandle() == null) {
            emit(command, journal.draft(EventType.EffectApplied, target, spec), 0);
            return;
        }
        FoldedInstance holder = target.instanceWithHandle(command.getHandle());
        FoldedInstance stack = holder != null && holder.effect().equals(spec.getEffect()) ? holder : null;
        if (holder == null) {
            SizeLimits.requireRoomForInstances(target.instances.size() + 1);
        }
        InstanceReport report = InstanceReport.of(applied(command, spec, stack), stack, names, match.nowMicros());
        // A stack belongs to whoever applied it last, even if that was nobody.
        report.application().getSpec().setSource(spec.getSource());
        report.application().getSpec().setAbility(spec.getAbility());
        long number = stack == null ? match.state.nextInstanceNumber() : stack.number();
        emit(command, report.applied(target.id(), number, journal), report.growthBytes(holder));
        if (holder != null && stack == null) {
            // The game has used the handle again, so the end of its last holder was lost.
            journal.emit(removed(holder, RemovalReason.REPLACED, journal));
        }
    }

    void period(Command command) {
        emit(command, journal.draft(EventType.PeriodExecuted, select(command).get(0)), 0);
    }

    void adjust(Command command) {
        FoldedInstance instance = select(command).get(0);
        ReportedEffect said = lastingFields(command);
        Long end = instance.endsAtMicros();
        Long run = instance.application().getRunMicros();
        InstanceReport report = InstanceReport.of(said, instance, names, match.nowMicros());
        Long newRun = report.application().getRunMicros();
        if (command.getRemaining() == null && end != null && run != null && newRun != null) {
            // Unlike an application, a change of duration does not begin the run again.
            report.status().setEndsAtMicros(end - run + newRun);
        }
        emit(command, report.adjusted(instance, RemovalReason.COMMAND, journal), report.growthBytes(instance));
    }

    void expire(Command command) {
        FoldedInstance instance = select(command).get(0);
        int left = requireNonNullElse(command.getStackCount(), 0);
        if (left == 0) {
            emit(command, journal.draft(EventType.EffectExpired, instance), 0);
            return;
        }
        Long run = command.getRemaining() == null
                ? instance.application().getRunMicros()
                : (Long) Micros.of(command.getRemaining());
        InstanceStatus status = instance.nextStatus();
        status.setStacks(left);
        InstanceReport.endAt(status, run == null ? null : match.nowMicros() + run);
        emit(
                command,
                new InstanceReport(instance.application(), status).adjusted(instance, RemovalReason.EXPIRY, journal),
                0);
    }

    void remove(Command command) {
        List<Event> events = select(command).stream()
                .map(instance -> removal(instance, command))
                .toList();
        emit(command, events.get(0), 0);
        events.subList(1, events.size()).forEach(journal::emit);
    }

    static Event removed(FoldedInstance instance, RemovalReason reason, Journal journal) {
        Event event = journal.draft(EventType.EffectRemoved, instance);
        event.setReason(reason.text());
        return event;
    }

    private Event removal(FoldedInstance instance, Command command) {
        int taken = requireNonNullElse(command.getStacks(), instance.stacks());
        int left = requireNonNullElse(command.getStackCount(), instance.stacks() - taken);
        if (left <= 0) {
            return removed(instance, RemovalReason.COMMAND, journal);
        }
        InstanceStatus status = instance.nextStatus();
        status.setStacks(left);
        return new InstanceReport(instance.application(), status).adjusted(instance, RemovalReason.COMMAND, journal);
    }

    /** The instances that fit, oldest first; at least one. A handle is enough, whatever else is said beside it. */
    List<FoldedInstance> select(Command command) {
        FoldedActor target = match.actor(command.getTarget());
        String handle = command.getHandle();
        if (handle != null) {
            return List.of(Refusal.unlessFound(target.instanceWithHandle(handle), RefusalReason.NOT_ACTIVE, handle));
        }
        List<FoldedInstance> selected = target.instances.stream()
                .filter(instance -> fits(instance, command))
                .toList();
        if (selected.isEmpty()) {
            throw new Refusal(RefusalReason.NOT_ACTIVE, null);
        }
        return selected;
    }

    private static boolean fits(FoldedInstance instance, Command command) {
        List<String> own = requireNonNull(instance.application().getRecorded()).getTags();
        return (command.getEffect() == null || command.getEffect().equalsIgnoreCase(instance.effect()))
                && (command.getSource() == null || command.getSource().equals(instance.source()))
                && command.getMatching().stream()
                        .allMatch(tag ->
                                Tags.has(own, tag) || Tags.has(instance.spec().getGrantTags(), tag));
    }

    private Spec specOf(Command command) {
        Spec spec = SpecCopies.orphan();
        spec.setEffect(names.spell(NameKind.effect, requireNonNull(command.getEffect())));
        spec.setSource(command.getSource());
        spec.setAbility(names.spellIfGiven(NameKind.ability, command.getAbility()));
        spec.setLevel(requireNonNullElse(command.getLevel(), 1f));
        spec.setSetByCaller(command.getSetByCaller());
        spec.setMeta(command.getMeta());
        return spec;
    }

    /** A lasting {@code apply} in the words of a {@code sync}. A held spec gives what the command leaves out. */
    private static ReportedEffect applied(Command command, Spec spec, @Nullable FoldedInstance stack) {
        ReportedEffect said = lastingFields(command);
        said.setEffect(spec.getEffect());
        said.setHandle(requireNonNull(command.getHandle()));
        said.setSource(spec.getSource());
        said.setAbility(spec.getAbility());
        said.setSetByCaller(spec.getSetByCaller());
        said.setMeta(spec.getMeta());
        if (command.getSpec() != null) {
            said.setLevel(spec.getLevel());
        }
        if (said.getGrantTags() == null && !spec.getGrantTags().isEmpty()) {
            said.setGrantTags(spec.getGrantTags());
        }
        if (said.getDuration() == null && spec.getDurationMicros() != null) {
            said.setDuration(Micros.seconds(spec.getDurationMicros()));
        }
        if (said.getStackCount() == null && command.getStacks() != null) {
            long stacks = (stack == null ? 0L : stack.stacks()) + command.getStacks();
            said.setStackCount((int) Math.min(stacks, Integer.MAX_VALUE));
        }
        return said;
    }

    private static ReportedEffect lastingFields(Command command) {
        ReportedEffect said = new ReportedEffect();
        said.setLevel(command.getLevel());
        said.setSetByCaller(command.getSetByCaller());
        said.setTags(command.getTags().isEmpty() ? null : command.getTags());
        said.setGrantTags(command.getGrantTags().isEmpty() && !command.getNoTags() ? null : command.getGrantTags());
        said.setModifiers(command.getModifiers());
        said.setDuration(command.getDuration());
        said.setRemaining(command.getRemaining());
        said.setPeriod(command.getPeriod());
        said.setStackCount(command.getStackCount());
        said.setInhibited(command.getInhibited());
        said.setMeta(Map.of());
        return said;
    }

    private void emit(Command command, Event event, int moreBytes) {
        Results.of(command, event, match, names).requireRoom(moreBytes).emit();
    }
}
