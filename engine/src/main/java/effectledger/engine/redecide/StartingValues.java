package effectledger.engine.redecide;

import static effectledger.engine.rules.Arithmetic.held;

import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.schemas.Command;
import effectledger.schemas.ReportedChange;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives a new actor the patch's starting Base wherever the game gave it the baseline's. */
record StartingValues(CompiledRulebook baseline, CompiledRulebook patch) {
    void rewrite(Command spawn) {
        Map<String, Float> attributes = new TreeMap<>(spawn.getAttributes());
        attributes.replaceAll((name, base) -> patched(name, base, spawn.getArchetype()));
        spawn.setAttributes(attributes);
        if (spawn.getChanges() != null) {
            spawn.setChanges(spawn.getChanges().stream()
                    .map(change -> patched(change, spawn.getArchetype()))
                    .toList());
        }
    }

    private ReportedChange patched(ReportedChange change, @Nullable String archetype) {
        Float base = change.getBase();
        if (base == null || change.getActor() != null) {
            return change;
        }
        float patched = patched(change.getAttribute(), base, archetype);
        Float current = change.getCurrent() == null ? null : (Float) held(change.getCurrent() + (patched - base));
        return new ReportedChange(change.getAttribute(), patched, current, null);
    }

    private float patched(String attribute, float base, @Nullable String archetype) {
        Float was = declared(baseline, attribute, archetype);
        Float is = declared(patch, attribute, archetype);
        return was != null && is != null && !was.equals(is) && Closeness.agree(base, was) ? is : base;
    }

    private static @Nullable Float declared(CompiledRulebook book, String name, @Nullable String archetype) {
        Attribute attribute = book.attributes.find(name);
        return attribute == null
                ? null
                : attribute.startingBase(archetype == null ? null : book.archetypes.find(archetype));
    }
}
