package effectledger.engine.decide;

import effectledger.engine.RefusalReason;
import effectledger.engine.effects.Applications;
import effectledger.engine.effects.InstanceEndings;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.OwedCosts;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.RemovalReason;
import effectledger.engine.effects.SpecChanges;
import effectledger.engine.effects.Specs;
import effectledger.engine.effects.TimingFault;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.SemanticsDifference;
import effectledger.schemas.Command;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The commands that make specs, apply them, and act on the instances that they select. */
final class EffectCommands {
    private final MatchInPlay match;
    private final Specs specs;
    private final Applications applications;
    private final InstanceEndings endings;
    private final ReportedTimers reported;
    private final AbilityCommands abilities;

    EffectCommands(
            MatchInPlay match,
            Specs specs,
            Applications applications,
            InstanceEndings endings,
            ReportedTimers reported,
            AbilityCommands abilities) {
        this.match = match;
        this.specs = specs;
        this.applications = applications;
        this.endings = endings;
        this.reported = reported;
        this.abilities = abilities;
    }

    void apply(Command command) {
        FoldedActor target = match.actor(command.getTarget());
        String id = command.getSpec();
        Spec spec = id == null ? describedBy(command) : match.heldSpec(id);
        Effect effect = match.book.effects.get(spec.getEffect());
        int stacks = Objects.requireNonNullElse(command.getStacks(), 1);
        boolean chanceWon = match.followUps.reportedByGame()
                && command.getRolls().isEmpty()
                && match.has(SemanticsDifference.REPORTED_CHANCE);
        TimingFault cut = reported.checkDuration(effect, spec, target);
        long seqBefore = match.state.seq();
        applications.apply(
                effect,
                spec,
                target,
                Applications.Request.of(stacks, command.getHandle(), OwedCosts.afterPaying(effect, target), chanceWon));
        if (cut != null) {
            // One that was refused has cut nothing.
            target.instances.stream()
                    .filter(instance -> instance.appliedSeq() > seqBefore)
                    .findFirst()
                    .ifPresent(instance -> reported.raise(cut, instance));
        }
    }

    void makeSpec(Command command) {
        Spec spec = describedBy(command);
        match.sizeLimits.requireToHold(spec);
        match.journal.emit(Specs.held(spec, command, match.journal));
    }

    void remove(Command command) {
        List<FoldedInstance> selected = select(command);
        selected.forEach(instance -> reported.checkRemoval(instance, command.getStacks()));
        endings.remove(selected, command.getStacks(), RemovalReason.COMMAND);
    }

    void period(Command command) {
        FoldedInstance instance = select(command).get(0);
        reported.checkMayTick(instance);
        specs.checkRanges(command, Objects.requireNonNullElse(instance.source(), instance.owner.id()));
        reported.tick(instance, command.getSetByCaller());
    }

    void expire(Command command) {
        reported.expire(select(command).get(0));
    }

    void adjust(Command command) {
        Double remaining = command.getRemaining();
        FoldedInstance instance = select(command).stream()
                .filter(selected -> remaining == null || selected.endsAtMicros() != null)
                .findFirst()
                .orElseThrow(() -> new Refusal(RefusalReason.NOT_ACTIVE, "no instance that fits has an end"));
        if (command.getLevel() != null || !command.getSetByCaller().isEmpty()) {
            specs.checkRanges(command, Objects.requireNonNullElse(instance.source(), instance.owner.id()));
            SpecChanges.change(match, instance, command.getLevel(), command.getSetByCaller());
        }
        if (remaining != null && instance.owner.instances.holds(instance)) {
            long end = match.nowMicros() + Micros.of(remaining);
            reported.checkAdjust(instance, end);
            endings.adjust(instance, end);
        }
    }

    private Spec describedBy(Command command) {
        Effect effect = effect(command.getEffect());
        FoldedActor source = command.getSource() == null ? null : match.actor(command.getSource());
        String sender = source != null ? source.id() : command.getTarget();
        specs.checkRanges(command, sender);
        abilities.checkBacking(effect, source, sender);
        return specs.ofCommand(effect, command, source);
    }

    /** The instances that fit, oldest first; at least one. */
    private List<FoldedInstance> select(Command command) {
        FoldedActor target = match.actor(command.getTarget());
        Effect effect = command.getEffect() == null ? null : effect(command.getEffect());
        List<FoldedInstance> selected = new ArrayList<>();
        for (FoldedInstance instance : target.instances) {
            if ((effect == null || effect.name.equals(instance.effect()))
                    && fits(command.getHandle(), instance.application().getHandle())
                    && fits(command.getSource(), instance.source())
                    && hasAll(instance, command.getMatching())) {
                selected.add(instance);
            }
        }
        if (selected.isEmpty()) {
            throw new Refusal(RefusalReason.NOT_ACTIVE, null);
        }
        return selected;
    }

    private boolean hasAll(FoldedInstance instance, List<String> tags) {
        return tags.stream().allMatch(tag -> instance.effectIn(match.book).hasOwnTag(instance.spec(), tag));
    }

    private static boolean fits(@Nullable String wanted, @Nullable String actual) {
        return wanted == null || wanted.equals(actual);
    }

    private Effect effect(@Nullable String name) {
        return MatchInPlay.named(match.book.effects, name, RefusalReason.UNKNOWN_EFFECT);
    }
}
