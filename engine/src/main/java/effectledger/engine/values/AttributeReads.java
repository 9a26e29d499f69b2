package effectledger.engine.values;

import effectledger.engine.rules.CalculationScope.PassedIn;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.Capture;
import effectledger.schemas.LastRead;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An attribute or a variable as one application reads it: live or frozen, and under its calculation modifiers. */
final class AttributeReads {
    private AttributeReads() {}

    static float read(CompiledRead read, ApplicationScope scope, MatchValues values, PassedIn passed) {
        List<ModifierTerm> more = termsFor(read.side(), read.attribute().name, passed);
        return read.snapshot() ? frozen(read, scope, values, more) : live(read, scope, values, more);
    }

    static float variable(String tag, MatchValues values, PassedIn passed) {
        List<ModifierTerm> terms = termsFor(null, tag, passed);
        return terms.isEmpty()
                ? 0
                : Aggregator.ofValue(0, terms.get(0).modifier().attribute, values.book)
                        .with(terms)
                        .published();
    }

    private static float live(CompiledRead read, ApplicationScope scope, MatchValues values, List<ModifierTerm> more) {
        FoldedActor actor =
                read.side() == Side.target ? scope.target : scope.spec().getFollowsSource() ? scope.source() : null;
        if (actor == null) {
            return alone(lastValue(read, scope.spec()), read, values, more);
        }
        if (more.isEmpty()) {
            return read.isPublished()
                    ? values.current(actor, read.attribute())
                    : values.read(actor, read, scope.sourceTags(), scope.targetTags());
        }
        return actor.has(read.attribute())
                ? values.aggregator(actor, read.attribute(), read.lastChannel())
                        .with(more)
                        .read(read, scope.sourceTags(), scope.targetTags())
                : alone(0, read, values, more);
    }

    private static float frozen(
            CompiledRead read, ApplicationScope scope, MatchValues values, List<ModifierTerm> more) {
        List<Capture> captures =
                read.side() == Side.source ? scope.spec().getSourceSnapshots() : scope.application.getTargetSnapshots();
        for (int i = 0; i < captures.size(); i++) {
            Capture capture = captures.get(i);
            if (capture.getAttribute().equals(read.attribute().name)) {
                if (more.isEmpty() && read.isPublished() && read.attribute().isPlainlySummed()) {
                    return values.published(capture, read.attribute());
                }
                return Aggregator.of(capture, read.attribute(), values.book, values.absentInstances)
                        .with(more)
                        .read(read, scope.sourceTags(), scope.application.getTargetTags());
            }
        }
        return alone(0, read, values, more);
    }

    private static float alone(float value, CompiledRead read, MatchValues values, List<ModifierTerm> more) {
        return more.isEmpty()
                ? value
                : Aggregator.ofValue(value, read.attribute(), values.book)
                        .with(more)
                        .read(read, List.of(), List.of());
    }

    private static float lastValue(CompiledRead read, Spec spec) {
        for (LastRead last : spec.getLastOfSource()) {
            if (last.getAttribute().equals(read.attribute().name)
                    && last.getUse() == read.use()
                    && last.getChannel() == read.channel()
                    && Objects.equals(last.getFilter(), read.filterSpelling())) {
                return last.getValue();
            }
        }
        return 0;
    }

    private static List<ModifierTerm> termsFor(@Nullable Side side, String name, PassedIn passed) {
        if (passed.terms().isEmpty()) {
            return List.of();
        }
        return passed.terms().stream()
                .filter(term ->
                        term.side() == side && term.modifier().attribute.name.equalsIgnoreCase(name))
                .map(ModifierTerm::of)
                .toList();
    }
}
