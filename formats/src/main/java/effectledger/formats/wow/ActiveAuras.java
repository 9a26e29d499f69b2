package effectledger.formats.wow;

import effectledger.formats.wow.Line.Spell;
import effectledger.formats.wow.Line.Unit;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the auras of one match, so that no command names an instance that the ledger does not have. */
final class ActiveAuras {
    /** An aura that the ledger has an instance of. */
    static final class Active {
        final WowRules.Effect effect;
        final String handle;
        private final @Nullable Unit source;
        private int stacks;

        private Active(WowRules.Effect effect, String handle, @Nullable Unit source) {
            this.effect = effect;
            this.handle = handle;
            this.source = source;
        }
    }

    private record Slot(String target, long spell) {}

    private final MatchFile out;
    private final WowRules rules;
    private final Map<Slot, List<Active>> slots = new HashMap<>();
    private long handles;

    ActiveAuras(MatchFile out, WowRules rules) {
        this.out = out;
        this.rules = rules;
    }

    /** That source's aura, if it is active. A null source finds only an aura that had none. */
    @Nullable
    Active find(@Nullable Unit source, Unit target, Spell spell) {
        for (Active active : slots.getOrDefault(new Slot(target.id(), spell.id()), List.of())) {
            if (source == null
                    ? active.source == null
                    : active.source != null && active.source.id().equals(source.id())) {
                return active;
            }
        }
        return null;
    }

    /** Writes the command that brings the ledger to the line's stack count; false if it is there already. */
    boolean change(Line.Aura aura) {
        Slot slot = new Slot(aura.target().id(), aura.spell().id());
        Active active = find(aura.source(), aura.target(), aura.spell());
        if (active == null && aura.source() == null && aura.stacks() != null && slots.containsKey(slot)) {
            // Once a caster has left, the log no longer names it.
            active = slots.get(slot).get(0);
        }
        int had = active == null ? 0 : active.stacks;
        int wanted = aura.stacks() == null ? Math.max(had, 1) : aura.stacks();
        if (wanted == had) {
            return false;
        }
        if (active == null) {
            active = new Active(rules.lasting(aura.spell(), aura.harmful()), "a" + ++handles, aura.source());
            slots.computeIfAbsent(slot, empty -> new ArrayList<>()).add(active);
        }
        active.stacks = wanted;
        out.write(wanted > had ? add(active, aura, wanted - had) : remove(active, slot, had - wanted));
        return true;
    }

    private Command add(Active active, Line.Aura aura, int stacks) {
        Command apply = out.apply(active.effect.name(), active.source, aura.target());
        apply.setHandle(active.handle);
        apply.setStacks(stacks == 1 ? null : stacks);
        apply.setMeta(Map.of("spell", Long.toString(aura.spell().id())));
        return apply;
    }

    private Command remove(Active active, Slot slot, int stacks) {
        Command remove = out.command(CommandType.remove);
        remove.setTarget(slot.target());
        remove.setEffect(active.effect.name());
        remove.setHandle(active.handle);
        if (active.stacks > 0) {
            remove.setStacks(stacks);
        } else {
            slots.computeIfPresent(slot, (same, all) -> all.remove(active) && all.isEmpty() ? null : all);
        }
        return remove;
    }
}
