package effectledger.engine;

import effectledger.schemas.Capture;
import effectledger.schemas.CapturedModifier;
import effectledger.schemas.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** All that an attribute's values come from, live or captured. Which terms count depends on who reads it. */
record Aggregator(Arithmetic arithmetic, Attribute attribute, float base, Bounds bounds, List<Term> terms) {
    static Aggregator of(Capture capture, Attribute attribute, Rulebook book, Set<Long> absentInstances) {
        List<Term> terms = new ArrayList<>();
        for (CapturedModifier captured : capture.getModifiers()) {
            if (!absentInstances.contains(captured.getInstance())) {
                terms.add(new Term(
                        book.effects.get(captured.getEffect()).lasting.get(captured.getPosition()),
                        captured.getMagnitude(),
                        captured.getInstance(),
                        captured.getEffect(),
                        captured.getSource()));
            }
        }
        return new Aggregator(book.arithmetic, attribute, capture.getBase(), Bounds.of(capture), terms);
    }

    Capture capture() {
        List<CapturedModifier> modifiers = new ArrayList<>(terms.size());
        for (Term term : terms) {
            modifiers.add(new CapturedModifier(
                    term.instance(), term.effect(), term.source(), term.modifier().position, term.magnitude()));
        }
        return new Capture(attribute.name, base, bounds.minOrNull(), bounds.maxOrNull(), modifiers);
    }

    /** The Current that is published: computed with no tags. */
    float published() {
        return clamped(unclamped(Limits.CHANNELS - 1, List.of(), List.of()));
    }

    float read(Read read, List<String> sourceTags, List<String> targetTags) {
        float value = unclamped(read.lastChannel(), sourceTags, targetTags);
        if (read.use() == Use.base || read.use() == Use.channel) {
            return value;
        }
        return read.use() == Use.bonus ? Arithmetic.held(clamped(value) - base) : clamped(value);
    }

    List<Term> counting(int lastChannel, List<String> sourceTags, List<String> targetTags) {
        if (!attribute.hasConditionalModifiers && lastChannel == Limits.CHANNELS - 1) {
            return terms;
        }
        List<Term> counting = new ArrayList<>();
        for (Term term : terms) {
            if (term.modifier().channel <= lastChannel && Tags.meet(term.modifier().when, sourceTags, targetTags)) {
                counting.add(term);
            }
        }
        return counting;
    }

    private float unclamped(int lastChannel, List<String> sourceTags, List<String> targetTags) {
        return ChannelSum.runAll(arithmetic, attribute, base, counting(lastChannel, sourceTags, targetTags));
    }

    private float clamped(float value) {
        return attribute.clampsCurrent() ? Arithmetic.held(bounds.clamp(value)) : value;
    }
}
