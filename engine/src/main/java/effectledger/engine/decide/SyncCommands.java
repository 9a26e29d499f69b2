package effectledger.engine.decide;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Commands;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.Applications;
import effectledger.engine.effects.InstanceEndings;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.RemovalReason;
import effectledger.engine.effects.Settling;
import effectledger.engine.effects.Specs;
import effectledger.engine.effects.TickTimes;
import effectledger.engine.encoding.Micros;
import effectledger.engine.journal.Journal;
import effectledger.engine.recording.SyncPart;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.LastHit;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedEffect;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The commands {@code set} and {@code sync}, by which a game puts right what the ledger holds. */
final class SyncCommands {
    /** The Bases to write on each actor, the command's own first. */
    private record Bases(Map<FoldedActor, Map<Attribute, Float>> byActor) {}

    private final MatchInPlay match;
    private final Journal journal;
    private final Specs specs;
    private final Applications applications;
    private final InstanceEndings endings;
    private final SpawnCommands spawns;
    private final AbilityCommands abilities;

    SyncCommands(
            MatchInPlay match,
            Specs specs,
            Applications applications,
            InstanceEndings endings,
            SpawnCommands spawns,
            AbilityCommands abilities) {
        this.match = match;
        this.specs = specs;
        this.applications = applications;
        this.endings = endings;
        this.spawns = spawns;
        this.abilities = abilities;
        journal = match.journal;
    }

    void set(Command command) {
        FoldedActor actor = match.actor(command.getActor());
        UnknownNames unknown = new UnknownNames(match);
        Bases bases = bases(command, actor, unknown);
        write(bases, command, journal.emit(written(actor, command)));
        unknown.raise(actor.id());
    }

    /** Effects come before values, so that a Base is clamped by the bounds that the actor really has. */
    void sync(Command command) {
        if (match.state.actor(requireNonNull(command.getActor())) == null) {
            spawns.spawn(command);
        }
        FoldedActor actor = match.actor(command.getActor());
        UnknownNames unknown = new UnknownNames(match);
        SyncPart part = new SyncPart(command, actor);
        Event event = written(actor, command);
        int moreBytes = part.putOn(event, match.book::tag, abilities.declared(command.getAbilities(), unknown));
        if (moreBytes > 0) {
            match.sizeLimits.require(actor, moreBytes);
        }
        Bases bases = bases(command, actor, unknown);
        new Settling(match, actor).tagsChanged(journal.emit(event)).finish();

        endings.remove(part.gone(), null, RemovalReason.SYNC);
        for (ReportedEffect listed : part.effects()) {
            Effect effect =
                    unknown.findOrLeaveOut(match.book.effects, listed.getEffect(), RefusalReason.UNKNOWN_EFFECT);
            if (effect != null && !effect.isInstant() && !journal.size.dropsNextStep()) {
                restore(effect, listed, part.instanceOf(listed), actor);
            }
        }
        write(bases, command, event);
        if (part.listsEffects()) {
            // The list already holds whatever these would bring.
            match.followUps.drop();
        }
        unknown.raise(actor.id());
    }

    private void restore(Effect effect, ReportedEffect listed, @Nullable FoldedInstance known, FoldedActor actor) {
        int stacks = requireNonNullElse(listed.getStackCount(), 1);
        FoldedInstance instance = known != null
                ? known
                : applications.reinstate(effect, specOf(effect, listed), actor, stacks, listed.getHandle());
        if (instance == null || !actor.instances.holds(instance)) {
            return;
        }
        InstanceStatus status = instance.nextStatus();
        status.setStacks(stacks);
        if (listed.getRemaining() != null) {
            status.setEndsAtMicros(match.nowMicros() + Micros.of(listed.getRemaining()));
            status.setOverdue(false);
        }
        if (known == null && Objects.equals(status.getNextTickMicros(), match.nowMicros())) {
            // Its tick on application is long past.
            status.setNextTickMicros(TickTimes.after(effect.periodMicros(instance.application()), match.nowMicros()));
        }
        endings.restate(instance, status);
    }

    private Spec specOf(Effect effect, ReportedEffect listed) {
        Command apply = Commands.of(match.state.match(), CommandType.apply);
        apply.setLevel(listed.getLevel());
        apply.setSetByCaller(listed.getSetByCaller());
        apply.setAbility(listed.getAbility());
        apply.setMeta(listed.getMeta());
        apply.setDuration(listed.getDuration() == null || listed.getDuration() < 0 ? null : listed.getDuration());
        apply.setGrantTags(requireNonNullElse(listed.getGrantTags(), List.of()));
        String source = listed.getSource();
        Spec spec = specs.ofCommand(effect, apply, source == null ? null : match.state.actor(source));
        spec.setSource(source);
        return spec;
    }

    private Bases bases(Command command, FoldedActor own, UnknownNames unknown) {
        List<ReportedChange> changes = new ArrayList<>();
        new TreeMap<>(command.getAttributes())
                .forEach((name, base) -> changes.add(new ReportedChange(name, base, null, null)));
        changes.addAll(requireNonNullElse(command.getChanges(), List.of()));
        Bases bases = new Bases(new LinkedHashMap<>(Map.of(own, new LinkedHashMap<>())));
        for (ReportedChange change : changes) {
            FoldedActor actor = change.getActor() == null ? own : match.actor(change.getActor());
            Attribute attribute = unknown.findOrLeaveOut(
                    match.book.attributes, change.getAttribute(), RefusalReason.UNKNOWN_ATTRIBUTE);
            if (attribute == null || attribute.isMeta()) {
                continue;
            }
            if (!actor.has(attribute)) {
                throw new Refusal(RefusalReason.UNKNOWN_ATTRIBUTE, attribute.name);
            }
            // Under modifiers, a Current alone does not say what Base is.
            boolean plain = actor.current(attribute) == actor.base(attribute) && command.getEffects() == null;
            Float base = change.getBase() != null ? change.getBase() : plain ? change.getCurrent() : null;
            if (base != null) {
                bases.byActor()
                        .computeIfAbsent(actor, first -> new LinkedHashMap<>())
                        .put(attribute, base + 0f);
            }
        }
        return bases;
    }

    private void write(Bases bases, Command command, Event own) {
        bases.byActor().forEach((actor, values) -> {
            Map<Attribute, Float> ratios = new LinkedHashMap<>(values);
            ratios.keySet().removeIf(attribute -> !attribute.rule.getKeepRatio());
            values.keySet().removeAll(ratios.keySet());
            settle(values, actor, command, own);
            // These go last, or a maximum that moved with them would scale the value that the game gave.
            settle(ratios, actor, command, own);
        });
    }

    private void settle(Map<Attribute, Float> values, FoldedActor actor, Command command, Event own) {
        if (values.isEmpty()) {
            return;
        }
        Event carrier = actor.seq() == own.getSeq() ? own : journal.emit(written(actor, command));
        Settling settling = new Settling(match, actor).carriedBy(carrier);
        if (command.getSource() != null) {
            settling.dueTo(new LastHit("", command.getSource(), null, null));
        }
        values.forEach(settling::write);
        settling.finish();
    }

    private Event written(FoldedActor actor, Command command) {
        Event event = journal.draft(EventType.Written, actor.id());
        event.setSource(command.getSource());
        event.setReason(command.getReason());
        return event;
    }
}
