package effectledger.engine.effects;

import effectledger.engine.FindingKind;
import effectledger.engine.Limits;
import effectledger.engine.encoding.Commitments;
import effectledger.engine.encoding.Micros;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.ShortLists;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.Application;
import effectledger.schemas.Capture;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.LastRead;
import effectledger.schemas.RangeRule;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes specs, and takes the snapshots that they and their applications need. */
public final class Specs {
    private static final double DEFAULT_LIFETIME_SECONDS = 60;

    private final MatchInPlay match;

    public Specs(MatchInPlay match) {
        this.match = match;
    }

    /** What a command hands down to the specs made for it: source, level, SetByCaller values and context. */
    public Spec parent(Command command, @Nullable FoldedActor source, List<String> contextTags) {
        Spec parent = described(command, source, contextTags);
        parent.setSourceTags(Tags.union(source == null ? List.of() : source.heldTags(), parent.getContextTags()));
        return parent;
    }

    private Spec described(Command command, @Nullable FoldedActor source, List<String> contextTags) {
        Spec parent = SpecCopies.orphan();
        parent.setSource(source == null ? null : source.id());
        parent.setLevel(command.getLevel() == null ? 1 : command.getLevel());
        parent.setSetByCaller(command.getSetByCaller());
        parent.setContextTags(match.book.tags(contextTags));
        parent.setMeta(Commitments.hidesMeta(command) ? Map.of() : command.getMeta());
        if (command.getAbility() != null) {
            AbilityRule ability = match.book.abilities.find(command.getAbility());
            parent.setAbility(ability == null ? command.getAbility() : ability.getName());
        }
        return parent;
    }

    /** The spec that an {@code apply} or {@code makeSpec} describes. */
    public Spec ofCommand(Effect effect, Command command, @Nullable FoldedActor source) {
        Spec spec = madeNow(described(command, source, command.getTags()), effect);
        if (!effect.isInstant()) {
            spec.setDurationMicros(command.getDuration() == null ? null : Micros.duration(command.getDuration()));
            spec.setGrantTags(Tags.union(effect.grantTags, match.book.tags(command.getGrantTags())));
        }
        return spec;
    }

    /** The draft of the event by which a {@code makeSpec} keeps the spec. */
    public static Event held(Spec spec, Command command, Journal journal) {
        long lifetime = Micros.of(Objects.requireNonNullElse(command.getLifetime(), DEFAULT_LIFETIME_SECONDS));
        Event event = journal.draft(EventType.SpecMade);
        event.setEffect(spec.getEffect());
        event.setSource(spec.getSource());
        event.setAbility(spec.getAbility());
        event.setHeldSpec(
                new HeldSpec(Objects.requireNonNull(command.getSpec()), spec, journal.nowMicros() + lifetime, null));
        return event;
    }

    /** A spec made now. If the source has despawned it keeps its name, and has no tags or attributes. */
    public Spec childOf(Spec parent, Effect effect) {
        return madeNow(SpecCopies.copy(parent), effect);
    }

    /** Fills in all that a new spec does not take from its parent. */
    private Spec madeNow(Spec spec, Effect effect) {
        FoldedActor source = spec.getSource() == null ? null : match.state.actor(spec.getSource());
        List<String> ownTags = source == null ? List.of() : source.heldTags();
        spec.setEffect(effect.name);
        spec.setDurationMicros(null);
        spec.setGrantTags(effect.grantTags);
        spec.setSourceTags(Tags.union(Tags.union(ownTags, effect.tags), spec.getContextTags()));
        spec.setSourceSnapshots(source == null ? List.of() : captures(source, effect.sourceSnapshots));
        spec.setFollowsSource(source != null && !effect.followedOnSource.isEmpty());
        spec.setLastOfSource(List.of());
        return spec;
    }

    /** The spec once its source despawns: it keeps the last values of what it read live. */
    public Spec parted(Spec spec, FoldedActor source, List<String> targetTags) {
        List<LastRead> lastValues = new ArrayList<>();
        for (CompiledRead read : match.book.effects.get(spec.getEffect()).followedOnSource) {
            float value = match.values.read(source, read, spec.getSourceTags(), targetTags);
            lastValues.add(
                    new LastRead(read.attribute().name, read.use(), read.channel(), value, read.filterSpelling()));
        }
        Spec parted = SpecCopies.copy(spec);
        parted.setFollowsSource(false);
        parted.setLastOfSource(lastValues);
        return parted;
    }

    /** The spec with the target's snapshots, taken before the effect changes anything. */
    public Application application(Effect effect, Spec spec, FoldedActor target) {
        List<String> targetTags = effect.keepsTargetTags() ? target.heldTags() : List.of();
        return new Application(
                spec, null, captures(target, effect.targetSnapshots), targetTags, null, List.of(), null, null);
    }

    /** Raises a finding on the sender for each SetByCaller value outside its declared range. */
    public void checkRanges(Command command, @Nullable String sender) {
        if (command.getSetByCaller().isEmpty() || match.book.ranges.inOrder().isEmpty()) {
            return;
        }
        new TreeMap<>(command.getSetByCaller()).forEach((key, value) -> {
            RangeRule range = match.book.ranges.find(key);
            Float bound = range == null ? null : brokenBound(range, value);
            if (range != null && bound != null) {
                Event finding = match.journal.draft(EventType.Finding, sender);
                finding.setDetail(range.getKey());
                finding.setExpected(bound.doubleValue());
                finding.setClaimed(value.doubleValue());
                match.journal.raise(FindingKind.OUT_OF_RANGE, finding);
            }
        });
    }

    private static @Nullable Float brokenBound(RangeRule range, float value) {
        if (range.getMin() != null && value < range.getMin()) {
            return range.getMin();
        }
        return range.getMax() != null && value > range.getMax() ? range.getMax() : null;
    }

    private List<Capture> captures(FoldedActor actor, List<Attribute> attributes) {
        List<Capture> captures = List.of();
        for (int i = 0; i < attributes.size(); i++) {
            Attribute attribute = attributes.get(i);
            if (actor.has(attribute)) {
                captures = ShortLists.plus(
                        captures,
                        match.values
                                .aggregator(actor, attribute, Limits.CHANNELS - 1)
                                .capture());
            }
        }
        return captures;
    }
}
