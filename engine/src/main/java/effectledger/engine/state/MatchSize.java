package effectledger.engine.state;

import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.schemas.Application;
import effectledger.schemas.Capture;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.RecordedEffect;
import effectledger.schemas.Spec;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a match's actors count towards the limit on its state. Memory is what it protects, so beside their stored bytes
 * it counts what is small in the store and large on the heap. It depends on the state and the rules alone, and weighs
 * again only the actors that grew or shrank.
 */
public final class MatchSize {
    /** A tag, a SetByCaller value, a key or value of {@code meta}, or a captured value: each is a few objects. */
    static final int PER_ENTRY = 64;
    /** A live modifier, or an attribute that another bounds. One settling may have to hold all of them at once. */
    static final int PER_MOVING_VALUE = 256;

    /** Notes are made of many small records. */
    private static final int PER_BYTE_OF_NOTES = 3;

    private final Set<FoldedActor> resized = new LinkedHashSet<>();
    private final boolean recorded;
    private long bytes;

    MatchSize(boolean recorded) {
        this.recorded = recorded;
    }

    void resized(FoldedActor actor) {
        if (!actor.resized) {
            actor.resized = true;
            resized.add(actor);
        }
    }

    void gone(FoldedActor actor) {
        resized.remove(actor);
        bytes -= actor.countedBytes;
    }

    long bytes(CompiledRulebook book) {
        if (!resized.isEmpty()) {
            // Taken out one by one: clear() would sweep a table that once held every actor, for each command.
            for (Iterator<FoldedActor> each = resized.iterator(); each.hasNext(); ) {
                FoldedActor actor = each.next();
                each.remove();
                int now = of(actor, book);
                bytes += now - actor.countedBytes;
                actor.countedBytes = now;
                actor.resized = false;
            }
        }
        return bytes;
    }

    /** What an instance counts beyond the most bytes that it can take in the store. */
    public static int surcharge(Effect effect, Application application) {
        return surcharge(application) + effect.liveModifiers * PER_MOVING_VALUE;
    }

    /** The part of that which needs no rules. */
    static int surcharge(Application application) {
        RecordedEffect recorded = application.getRecorded();
        int entries = entries(application.getSpec())
                + entries(application.getTargetSnapshots())
                + application.getTargetTags().size();
        if (recorded != null) {
            entries += recorded.getTags().size()
                    + (recorded.getModifiers() == null
                            ? 0
                            : recorded.getModifiers().size());
        }
        return entries * PER_ENTRY;
    }

    static int of(HeldSpec held, CompiledRulebook book) {
        Spec spec = held.getSpec();
        Effect effect = book.effects.find(spec.getEffect());
        return StoredSizes.FIXED
                + StoredSizes.text(held.getId())
                + StoredSizes.of(spec)
                + (held.getRuled() == null ? 0 : PER_BYTE_OF_NOTES * StoredSizes.of(held.getRuled()))
                + (effect == null ? 0 : effect.growthBytes(spec))
                + (entries(spec) + 1) * PER_ENTRY;
    }

    private int of(FoldedActor actor, CompiledRulebook book) {
        int entries = 2 * actor.meta().size()
                + actor.looseTags.size()
                + actor.abilities.size()
                + (recorded ? actor.attributeCount() + actor.activations.size() : 0);
        return actor.bytesWithoutInstances()
                + (recorded ? PER_BYTE_OF_NOTES * NotesFold.bytes(actor) : 0)
                + entries * PER_ENTRY
                + actor.slots.boundedByOthers(book) * PER_MOVING_VALUE
                + actor.instances.mostBytes(book)
                + actor.instances.surcharge(book);
    }

    private static int entries(Spec spec) {
        return spec.getSetByCaller().size()
                + 2 * spec.getMeta().size()
                + spec.getContextTags().size()
                + spec.getGrantTags().size()
                + spec.getSourceTags().size()
                + entries(spec.getSourceSnapshots());
    }

    private static int entries(List<Capture> captures) {
        int entries = captures.size();
        for (int i = 0; i < captures.size(); i++) {
            entries += captures.get(i).getModifiers().size();
        }
        return entries;
    }
}
