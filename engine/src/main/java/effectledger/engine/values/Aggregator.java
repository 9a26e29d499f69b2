package effectledger.engine.values;

import effectledger.engine.Limits;
import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.CompiledRead.TagFilter;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.ShortLists;
import effectledger.schemas.Capture;
import effectledger.schemas.CapturedModifier;
import effectledger.schemas.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that an attribute's values come from, live or captured. Which terms count depends on who reads it. */
public record Aggregator(
        Arithmetic arithmetic, Attribute attribute, float base, Bounds bounds, List<ModifierTerm> terms) {
    static Aggregator of(Capture capture, Attribute attribute, CompiledRulebook book, Set<Long> absentInstances) {
        List<ModifierTerm> terms = List.of();
        List<CapturedModifier> modifiers = capture.getModifiers();
        for (int i = 0; i < modifiers.size(); i++) {
            CapturedModifier captured = modifiers.get(i);
            if (absentInstances.isEmpty() || !absentInstances.contains(captured.getInstance())) {
                terms = ShortLists.plus(
                        terms,
                        new ModifierTerm(
                                book.effects.get(captured.getEffect()).lasting.get(captured.getPosition()),
                                captured.getMagnitude(),
                                captured.getInstance(),
                                captured.getEffect(),
                                captured.getSource(),
                                captured.getSourceTags(),
                                captured.getTargetTags()));
            }
        }
        return new Aggregator(book.arithmetic, attribute, capture.getBase(), Bounds.of(capture), terms);
    }

    /** For a value with nothing behind it: that of a variable, or of an actor that is gone. */
    static Aggregator ofValue(float value, Attribute attribute, CompiledRulebook book) {
        return new Aggregator(book.arithmetic, attribute, value, Bounds.NONE, List.of());
    }

    /** With further terms, as the newest. */
    Aggregator with(List<ModifierTerm> more) {
        return more.isEmpty() ? this : withTerms(Stream.concat(terms.stream(), more.stream()));
    }

    /** One whose Current is that value whatever the terms give. Bounds can say so, and a capture keeps bounds. */
    Aggregator heldAt(float current) {
        return attribute.clampsCurrent()
                ? new Aggregator(arithmetic, attribute, base, new Bounds(current, current), terms)
                : new Aggregator(arithmetic, attribute, current, Bounds.NONE, List.of());
    }

    public Capture capture() {
        List<CapturedModifier> modifiers = List.of();
        for (int i = 0; i < terms.size(); i++) {
            ModifierTerm term = terms.get(i);
            modifiers = ShortLists.plus(
                    modifiers,
                    new CapturedModifier(
                            term.instance(),
                            term.effect(),
                            term.source(),
                            term.modifier().position,
                            term.magnitude(),
                            term.sourceTags(),
                            term.targetTags()));
        }
        return new Capture(attribute.name, base, bounds.minOrNull(), bounds.maxOrNull(), modifiers);
    }

    /** The Current that is published: computed with no tags. */
    public float published() {
        return clamped(unclamped(Limits.CHANNELS - 1, List.of(), List.of()));
    }

    float read(CompiledRead read, List<String> sourceTags, List<String> targetTags) {
        float value = filtered(read.filter()).unclamped(read.lastChannel(), sourceTags, targetTags);
        if (read.use() == Use.base || read.use() == Use.channel) {
            return value;
        }
        return read.use() == Use.bonus ? Arithmetic.held(clamped(value) - base) : clamped(value);
    }

    public List<ModifierTerm> counting(int lastChannel, List<String> sourceTags, List<String> targetTags) {
        if (!attribute.hasConditionalModifiers() && lastChannel == Limits.CHANNELS - 1) {
            return terms;
        }
        List<ModifierTerm> counting = new ArrayList<>();
        for (ModifierTerm term : terms) {
            if (term.modifier().channel <= lastChannel && Tags.meet(term.modifier().when, sourceTags, targetTags)) {
                counting.add(term);
            }
        }
        return counting;
    }

    private Aggregator filtered(@Nullable TagFilter filter) {
        return filter == null
                ? this
                : withTerms(terms.stream().filter(term -> filter.admits(term.sourceTags(), term.targetTags())));
    }

    private Aggregator withTerms(Stream<ModifierTerm> others) {
        return new Aggregator(arithmetic, attribute, base, bounds, others.toList());
    }

    private float unclamped(int lastChannel, List<String> sourceTags, List<String> targetTags) {
        return ChannelSum.runAll(arithmetic, attribute, base, counting(lastChannel, sourceTags, targetTags));
    }

    private float clamped(float value) {
        return clamped(value, attribute, bounds.min(), bounds.max());
    }

    static float clamped(float value, Attribute attribute, float min, float max) {
        return attribute.clampsCurrent() ? Arithmetic.held(Bounds.clamp(value, min, max)) : value;
    }
}
