package effectledger.engine.rules;

import effectledger.engine.encoding.StoredSizes;
import effectledger.schemas.Application;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A compiled effect. What needs no compiling is read from its rule. */
public final class Effect {
    /** The magnitudes that are computed once, on application. */
    public record OnApplication(
            @Nullable Calculator duration,
            @Nullable Calculator maxDuration,
            @Nullable Calculator period,
            @Nullable Calculator chance,
            @Nullable Calculator absorb) {}

    private static final long DEFAULT_FLIGHT_MICROS = 5_000_000;

    public final CompiledRulebook book;
    public final EffectRule rule;
    public final String name;
    public final List<String> tags;
    public final List<String> grantTags;
    public final OnApplication onApplication;
    public final @Nullable Attribute absorbs;
    /** The modifiers that count towards Current while it lasts; none for an instant or periodic effect. */
    public final List<Modifier> lasting;
    /** How many of those are computed again when something moves. */
    public final int liveModifiers;
    /** The modifiers that are written to Base each time it executes. */
    public final List<Modifier> executed;

    public final Execution executedTogether;
    public final List<Execution> executions;
    /** Of all its magnitudes and executions. */
    public final InputsUsed inputsUsed;

    public final List<Attribute> sourceSnapshots;
    public final List<Attribute> targetSnapshots;
    public final List<CompiledRead> followedOnSource;

    /** What a spec grows by when it keeps the last values of those. */
    private final int lastReadBytes;

    /** Whether any of its magnitudes or executions is game code. */
    public final boolean hasReportedPart;
    /** See {@link EffectFlags}. */
    public final long flags;

    Effect(
            EffectRule rule,
            CompiledRulebook book,
            List<Modifier> modifiers,
            List<Execution> executions,
            OnApplication onApplication,
            InputsUsed inputsUsed) {
        this.book = book;
        this.rule = rule;
        this.inputsUsed = inputsUsed;
        this.onApplication = onApplication;
        name = rule.getName();
        tags = book.tags(rule.getTags());
        grantTags = book.tags(rule.getGrantTags());
        absorbs = rule.getAbsorb() == null
                ? null
                : book.attributes.get(rule.getAbsorb().getAttribute());
        lasting = hasLastingModifiers(rule) ? modifiers : List.of();
        executed = hasLastingModifiers(rule) ? List.of() : modifiers;
        liveModifiers = (int) lasting.stream().filter(Modifier::isLive).count();
        flags = EffectFlags.of(rule, lasting);
        executedTogether = Execution.of(executed);
        this.executions = executions;
        executions.forEach(execution -> inputsUsed.addAll(execution.inputsUsed()));
        hasReportedPart = inputsUsed.gameCode;
        sourceSnapshots = inputsUsed.snapshots(Side.source);
        targetSnapshots = inputsUsed.snapshots(Side.target);
        followedOnSource = inputsUsed.liveReads().stream()
                .filter(read -> read.side() == Side.source)
                .toList();
        lastReadBytes = StoredSizes.numbered(followedOnSource.stream()
                        .map(read -> read.attribute().name)
                        .toList())
                + followedOnSource.stream()
                        .map(CompiledRead::filterSpelling)
                        .filter(Objects::nonNull)
                        .mapToInt(StoredSizes::text)
                        .sum();
    }

    static boolean hasLastingModifiers(EffectRule rule) {
        return rule.getLifespan() != Lifespan.instant && !hasSchedule(rule) && !rule.getPeriodReported();
    }

    /** Whether the rules give it a period, fixed or computed. */
    public static boolean hasSchedule(EffectRule rule) {
        return rule.getPeriodMicros() != null || rule.getPeriod() != null;
    }

    /** The time between the ticks of one application of it; null if those have no schedule. */
    public @Nullable Long periodMicros(Application application) {
        return application.getPeriodMicros() != null ? application.getPeriodMicros() : rule.getPeriodMicros();
    }

    /** Whether it has a lasting modifier on the attribute. */
    public boolean modifies(Attribute attribute) {
        return (flags & EffectFlags.modifies(attribute)) != 0
                && lasting.stream().anyMatch(modifier -> modifier.attribute.equals(attribute));
    }

    public boolean isInstant() {
        return rule.getLifespan() == Lifespan.instant;
    }

    /** How long before its application a spec that the game did not announce may have been made. */
    public long flightMicros() {
        return Objects.requireNonNullElse(rule.getFlightMicros(), DEFAULT_FLIGHT_MICROS);
    }

    public boolean isPeriodic() {
        return !isInstant() && !hasLastingModifiers(rule);
    }

    /** Whether the tags of its source can change what it does. */
    public boolean readsSourceTags() {
        return inputsUsed.sourceTags
                || executed.stream().anyMatch(modifier -> modifier.when != null && modifier.when.getSource() != null)
                || inputsUsed.reads.stream().anyMatch(CompiledRead::dependsOnTags);
    }

    /** Whether it matters when its spec was made. */
    public boolean readsSpecTime() {
        return !sourceSnapshots.isEmpty() || readsSourceTags();
    }

    /** The stack count that magnitudes are scaled by. */
    public int scaling(int stacks) {
        return rule.getStacking() != null && rule.getStacking().getScale() ? stacks : 1;
    }

    /** The bytes that an instance or a held spec may come to take beyond its application. */
    public int growthBytes(Spec spec) {
        return lasting.size() * StoredSizes.MODIFIER_VALUE + (spec.getFollowsSource() ? lastReadBytes : 0);
    }

    /** Whether an application must keep the target's tags: for its own snapshots, or for another's tag filter. */
    public boolean keepsTargetTags() {
        boolean keeps = !sourceSnapshots.isEmpty() || !targetSnapshots.isEmpty();
        for (int i = 0; !keeps && i < lasting.size(); i++) {
            keeps = lasting.get(i).attribute.isFiltered();
        }
        return keeps;
    }

    /** What it is and what it grants. */
    public List<String> ownTags(Spec spec) {
        return tags.isEmpty() ? spec.getGrantTags() : Tags.union(tags, spec.getGrantTags());
    }

    public boolean hasOwnTag(Spec spec, String tag) {
        return Tags.has(tags, tag) || Tags.has(spec.getGrantTags(), tag);
    }

    /** Whether the game works that magnitude out, so that the rules cannot know it. */
    public static boolean isGameCode(@Nullable MagnitudeRule magnitude) {
        return magnitude != null && magnitude.getReported();
    }
}
