package effectledger.engine.rules;

import effectledger.engine.InvalidRules;
import effectledger.engine.Limits;
import effectledger.engine.rules.CompiledRead.TagFilter;
import effectledger.schemas.AttributeRead;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.Scalable;
import org.jspecify.annotations.Nullable;

/** Turns each form of magnitude into a closure, noting what it needs. */
final class MagnitudeCompiler {
    private final CompiledRulebook book;
    private final InputsUsed inputsUsed;

    MagnitudeCompiler(CompiledRulebook book, InputsUsed inputsUsed) {
        this.book = book;
        this.inputsUsed = inputsUsed;
    }

    Calculator compile(MagnitudeRule rule) {
        if (rule.getReported()) {
            inputsUsed.gameCode = true;
            return CalculationScope::leftToGame;
        }
        if (rule.getScalable() != null) {
            return scalable(rule.getScalable(), 0);
        }
        String key = rule.getSetByCaller();
        if (key != null) {
            Float fallback = rule.getFallback();
            return fallback == null ? scope -> scope.setByCaller(key) : scope -> scope.setByCaller(key, fallback);
        }
        Calculator value = unscaled(rule);
        Calculator coefficient = scalable(rule.getCoefficient(), 1);
        Calculator preAdd = scalable(rule.getPreAdd(), 0);
        Calculator postAdd = scalable(rule.getPostAdd(), 0);
        return scope -> coefficient.in(scope) * (preAdd.in(scope) + value.in(scope)) + postAdd.in(scope);
    }

    private Calculator unscaled(MagnitudeRule rule) {
        if (rule.getRead() != null) {
            return read(rule.getRead(), rule.getCurve());
        }
        if (rule.getFormula() != null) {
            return new FormulaCompiler(book, inputsUsed).compile(rule.getFormula());
        }
        if (rule.getCalculation() != null) {
            return book.pluginLinker.magnitude(rule.getCalculation(), inputsUsed);
        }
        throw new InvalidRules("a magnitude has no value");
    }

    private Calculator read(AttributeRead rule, @Nullable String curveName) {
        Attribute attribute = book.attributes.get(rule.getAttribute());
        boolean filters =
                !rule.getSourceFilter().isEmpty() || !rule.getTargetFilter().isEmpty();
        attribute.isFiltered |= filters;
        CompiledRead read = new CompiledRead(
                rule.getFrom(),
                attribute,
                rule.getSnapshot(),
                rule.getUse(),
                channel(rule.getChannel()),
                filters ? new TagFilter(rule.getSourceFilter(), rule.getTargetFilter()) : null);
        inputsUsed.reads.add(read);
        if (curveName == null) {
            return scope -> scope.read(read);
        }
        CompiledCurve curve = book.curves.get(curveName);
        return scope -> scope.curve(curve, scope.read(read));
    }

    private Calculator scalable(@Nullable Scalable rule, float absent) {
        float value = rule == null ? absent : rule.getValue();
        if (rule == null || rule.getCurve() == null) {
            return scope -> value;
        }
        CompiledCurve curve = book.curves.get(rule.getCurve());
        return scope -> value * scope.curve(curve, scope.level());
    }

    static int channel(int channel) {
        RuleFaults.unless(channel >= 0 && channel < Limits.CHANNELS, "a channel must be from 0 to 9");
        return channel;
    }
}
