package effectledger.engine.rules;

import effectledger.engine.InvalidRules;
import effectledger.engine.formula.Expression;
import effectledger.engine.formula.Expression.Reading;
import effectledger.engine.formula.Formula;
import effectledger.engine.formula.FormulaError;
import effectledger.engine.formula.MathFunction;
import effectledger.engine.formula.Operator;
import effectledger.schemas.Side;
import effectledger.schemas.Use;
import java.util.List;

/** Turns formulas into closures, once, with every name resolved. */
final class FormulaCompiler {
    private static final Calculator ZERO = scope -> 0;

    private final CompiledRulebook book;
    private final InputsUsed inputsUsed;
    private final NameIndex<Integer> steps = new NameIndex<>("step");

    FormulaCompiler(CompiledRulebook book, InputsUsed inputsUsed) {
        this.book = book;
        this.inputsUsed = inputsUsed;
    }

    /** Lets later formulas use the next named step. */
    void declareStep(String name) {
        steps.declare(name, steps.inOrder().size());
    }

    Calculator compile(String text) {
        try {
            return compile(Formula.parse(text));
        } catch (FormulaError error) {
            throw new InvalidRules("column " + error.column() + " of a formula: " + error.getMessage());
        }
    }

    private Calculator compile(Expression expression) {
        if (expression instanceof Expression.Constant constant) {
            float value = constant.value();
            return scope -> value;
        } else if (expression instanceof Expression.Builtin builtin) {
            return builtin(builtin.fact());
        } else if (expression instanceof Expression.Step step) {
            int position = steps.get(step.name());
            return scope -> scope.step(position);
        } else if (expression instanceof Expression.Read read) {
            return read(read);
        } else if (expression instanceof Expression.SetByCaller call) {
            return setByCaller(call);
        } else if (expression instanceof Expression.Curve call) {
            CompiledCurve curve = book.curves.get(call.curve());
            Calculator x = compile(call.x());
            return scope -> scope.curve(curve, x.in(scope));
        } else if (expression instanceof Expression.HasTag test) {
            inputsUsed.situation |= test.side() == Side.target;
            inputsUsed.sourceTags |= test.side() == Side.source;
            return scope -> scope.hasTag(test.side(), test.tag()) ? 1 : 0;
        } else if (expression instanceof Expression.CountEffects count) {
            inputsUsed.situation = true;
            inputsUsed.countsEffects = true;
            return scope -> scope.countEffects(count.tag());
        } else if (expression instanceof Expression.StacksOf count) {
            return stacksOf(count.side(), book.countedEffect(count.effect()));
        } else if (expression instanceof Expression.PassedIn test) {
            return scope -> scope.passedIn(test.tag()) ? 1 : 0;
        } else if (expression instanceof Expression.Variable variable) {
            return scope -> scope.variable(variable.tag());
        } else if (expression instanceof Expression.Draw) {
            inputsUsed.draws = true;
            return CalculationScope::random;
        } else if (expression instanceof Expression.Call call) {
            return call(call.function(), call.arguments());
        } else if (expression instanceof Expression.Operations operations) {
            return operations(operations);
        }
        return choice((Expression.Choice) expression);
    }

    private Calculator builtin(Expression.Fact fact) {
        inputsUsed.situation |= fact == Expression.Fact.STACKS;
        return switch (fact) {
            case LEVEL -> CalculationScope::level;
            case STACKS -> CalculationScope::stacks;
            case IS_SELF -> scope -> scope.isSelf() ? 1 : 0;
        };
    }

    private Calculator stacksOf(Side side, String effect) {
        inputsUsed.situation = true;
        inputsUsed.sourceStacks |= side == Side.source;
        inputsUsed.countsEffects = true;
        return scope -> scope.stacksOf(side, effect);
    }

    private Calculator read(Expression.Read syntax) {
        CompiledRead read = new CompiledRead(
                syntax.side(),
                book.attributes.get(syntax.attribute()),
                syntax.reading() == Reading.SNAPSHOT,
                syntax.reading() == Reading.BASE ? Use.base : Use.current,
                0);
        inputsUsed.reads.add(read);
        return scope -> scope.read(read);
    }

    private Calculator setByCaller(Expression.SetByCaller call) {
        String key = call.key();
        if (call.fallback() == null) {
            return scope -> scope.setByCaller(key);
        }
        Calculator fallback = compile(call.fallback());
        return scope -> scope.setByCaller(key, fallback);
    }

    private Calculator call(MathFunction function, List<Expression> arguments) {
        Calculator a = compile(arguments.get(0));
        Calculator b = arguments.size() > 1 ? compile(arguments.get(1)) : ZERO;
        Calculator c = arguments.size() > 2 ? compile(arguments.get(2)) : ZERO;
        return scope -> function.apply(a.in(scope), b.in(scope), c.in(scope));
    }

    private Calculator operations(Expression.Operations syntax) {
        Calculator[] operands = syntax.operands().stream().map(this::compile).toArray(Calculator[]::new);
        Operator[] operators = syntax.operators().toArray(Operator[]::new);
        return scope -> {
            float value = operands[0].in(scope);
            for (int i = 0; i < operators.length; i++) {
                Operator operator = operators[i];
                value = operator.apply(value, operator.settledBy(value) ? value : operands[i + 1].in(scope));
            }
            return value;
        };
    }

    private Calculator choice(Expression.Choice choice) {
        Calculator condition = compile(choice.condition());
        Calculator then = compile(choice.then());
        Calculator otherwise = compile(choice.otherwise());
        return scope -> condition.in(scope) != 0 ? then.in(scope) : otherwise.in(scope);
    }
}
