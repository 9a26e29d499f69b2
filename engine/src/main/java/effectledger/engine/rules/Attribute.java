package effectledger.engine.rules;

import effectledger.schemas.ArchetypeRule;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Clamp;
import effectledger.schemas.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An attribute's rule with its references resolved. Only compilation writes to its fields. */
public final class Attribute {
    /** A fixed number, or another attribute's Current. */
    public record CompiledBound(float value, @Nullable Attribute attribute) {}

    public final AttributeRule rule;
    public final String name;
    public final int position;

    /** All the attributes of its rules, itself among them at its position. */
    public final List<Attribute> declared;

    public final @Nullable Flow flow;

    @Nullable
    CompiledBound min;

    @Nullable
    CompiledBound max;

    /** What a meta attribute drains or fills. */
    public final List<Attribute> passesTo = new ArrayList<>();
    /** The attributes that it is a bound of. */
    public final List<Attribute> bounds = new ArrayList<>();

    /** The attributes that are its bounds. */
    public final List<Attribute> boundedBy = new ArrayList<>();

    // What the rules as a whole do with it. Settling skips the searches that these rule out.
    boolean hasLastingModifiers;
    boolean hasConditionalModifiers;
    boolean hasLaterChannels;
    boolean isFollowed;
    boolean isFiltered;
    boolean reachesOthers;

    Attribute(AttributeRule rule, List<Attribute> declared) {
        this.rule = rule;
        this.declared = declared;
        position = declared.size();
        name = rule.getName();
        flow = !rule.getDrains().isEmpty() ? Flow.drains : !rule.getFills().isEmpty() ? Flow.fills : null;
    }

    /** A variable of an execution is computed as an attribute would be that had no keys. */
    static Attribute variable(String tag) {
        return new Attribute(AttributeRule.newBuilder().setName(tag).build(), List.of());
    }

    /** The archetype's starting Base, or else its own. */
    public float startingBase(@Nullable ArchetypeRule archetype) {
        if (archetype == null || archetype.getAttributes().isEmpty()) {
            return rule.getBase();
        }
        // At most one key fits, so the order of the search cannot show.
        return archetype.getAttributes().entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .findAny()
                .orElse(rule.getBase());
    }

    public @Nullable CompiledBound min() {
        return min;
    }

    public @Nullable CompiledBound max() {
        return max;
    }

    public boolean hasLastingModifiers() {
        return hasLastingModifiers;
    }

    public boolean hasConditionalModifiers() {
        return hasConditionalModifiers;
    }

    /** Whether all its lasting modifiers count, for every reader, and in the first channel. */
    public boolean isPlainlySummed() {
        return !hasConditionalModifiers && !hasLaterChannels && !rule.getWorstPenaltyOnly();
    }

    public boolean isFollowed() {
        return isFollowed;
    }

    /** Whether some read picks among its modifiers by the tags that they were applied with. */
    public boolean isFiltered() {
        return isFiltered;
    }

    /** Whether a lasting effect on another actor can depend on it, directly or through the actor's other values. */
    public boolean reachesOthers() {
        return reachesOthers;
    }

    /** Whether an actor of that archetype, or of none, has it. */
    public boolean isIn(@Nullable ArchetypeRule archetype) {
        String set = rule.getAttributeSet();
        List<String> sets = archetype == null ? null : archetype.getSets();
        return set == null || sets == null || sets.stream().anyMatch(set::equalsIgnoreCase);
    }

    public boolean isMeta() {
        return flow != null;
    }

    /** Whether no bound and no lasting modifier depends on it. */
    public boolean isLeaf() {
        return !isFollowed && bounds.isEmpty();
    }

    public boolean isBoundedByAnother() {
        return (min != null && min.attribute() != null) || (max != null && max.attribute() != null);
    }

    public boolean clampsBase() {
        return rule.getClamp() != Clamp.current;
    }

    public boolean clampsCurrent() {
        return rule.getClamp() != Clamp.base;
    }
}
