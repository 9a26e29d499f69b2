package effectledger.engine.formula;

import effectledger.engine.formula.Expression.Fact;
import effectledger.engine.formula.Expression.Reading;
import effectledger.schemas.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses formulas by recursive descent. The built-in names ignore letter case, as the rules' own do. */
public final class Formula {
    /** The deepest nesting of brackets, calls, choices and prefix operators. */
    public static final int MAX_NESTING = 64;

    private static final String FUNCTIONS = "abs, base, ceil, clamp, countEffects, curve, exp, floor, hasTag, log, "
            + "max, min, passedIn, pow, random, round, setByCaller, snapshot, sqrt, stacksOf and variable";
    private static final List<Operator> OPERATORS = List.of(Operator.values());

    private final Cursor cursor;
    private int nesting;

    private Formula(String text) {
        cursor = new Cursor(text);
    }

    /** The tree of a formula, or a {@link FormulaError} at its first fault. */
    public static Expression parse(String text) {
        Formula formula = new Formula(text);
        Expression expression = formula.choice();
        if (!formula.cursor.atEnd()) {
            throw formula.cursor.expected("an operator");
        }
        return expression;
    }

    private Expression choice() {
        Expression condition = operations(0);
        if (!cursor.take("?")) {
            return condition;
        }
        Expression then = nested(this::choice);
        cursor.require(":");
        return new Expression.Choice(condition, then, nested(this::choice));
    }

    private Expression operations(int precedence) {
        if (precedence > Operator.TIGHTEST) {
            return prefixed();
        }
        Expression first = operations(precedence + 1);
        List<Expression> operands = new ArrayList<>(List.of(first));
        List<Operator> operators = new ArrayList<>();
        for (Operator next = operator(precedence); next != null; next = operator(precedence)) {
            operators.add(next);
            operands.add(operations(precedence + 1));
        }
        return operators.isEmpty() ? first : new Expression.Operations(operands, operators);
    }

    private @Nullable Operator operator(int precedence) {
        for (Operator operator : OPERATORS) {
            if (operator.precedence == precedence && cursor.take(operator.symbol)) {
                return operator;
            }
        }
        return null;
    }

    private Expression prefixed() {
        if (cursor.take("-")) {
            return new Expression.Call(MathFunction.NEGATE, List.of(nested(this::prefixed)));
        }
        if (cursor.take("!")) {
            return new Expression.Call(MathFunction.NOT, List.of(nested(this::prefixed)));
        }
        return cursor.take("+") ? nested(this::prefixed) : primary();
    }

    private Expression primary() {
        if (cursor.take("(")) {
            return closed(nested(this::choice));
        }
        int column = cursor.column();
        String number = cursor.number();
        if (number != null) {
            return new Expression.Constant(Float.parseFloat(number));
        }
        String name = cursor.name();
        if (name == null) {
            throw cursor.expected("a number, a name or \"(\"");
        }
        return cursor.take("(") ? closed(call(name, column)) : variable(name, column);
    }

    private static Expression variable(String name, int column) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "level" -> new Expression.Builtin(Fact.LEVEL);
            case "stacks" -> new Expression.Builtin(Fact.STACKS);
            case "isself" -> new Expression.Builtin(Fact.IS_SELF);
            case "true" -> new Expression.Constant(1);
            case "false" -> new Expression.Constant(0);
            default -> name.contains(".") ? read(name, column, Reading.CURRENT) : new Expression.Step(name);
        };
    }

    private Expression call(String name, int column) {
        int argumentColumn = cursor.column();
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "base" -> read(cursor.name(), argumentColumn, Reading.BASE);
            case "snapshot" -> read(cursor.name(), argumentColumn, Reading.SNAPSHOT);
            case "setbycaller" ->
                new Expression.SetByCaller(cursor.quoted(), cursor.take(",") ? nested(this::choice) : null);
            case "curve" -> new Expression.Curve(cursor.quoted(), afterComma(() -> nested(this::choice)));
            case "hastag" -> new Expression.HasTag(side(cursor.name(), argumentColumn), afterComma(cursor::quoted));
            case "counteffects" -> countEffects(argumentColumn);
            case "stacksof" -> new Expression.StacksOf(side(cursor.name(), argumentColumn), afterComma(cursor::quoted));
            case "passedin" -> new Expression.PassedIn(cursor.quoted());
            case "variable" -> new Expression.Variable(cursor.quoted());
            case "random" -> new Expression.Draw();
            default -> mathCall(name, column);
        };
    }

    private Expression countEffects(int column) {
        if (side(cursor.name(), column) != Side.target) {
            throw new FormulaError(column, "countEffects counts on the target only: write countEffects(target, 'Tag')");
        }
        return new Expression.CountEffects(afterComma(cursor::quoted));
    }

    private Expression mathCall(String name, int column) {
        for (MathFunction function : MathFunction.values()) {
            if (function.spelling.equalsIgnoreCase(name)) {
                List<Expression> arguments = new ArrayList<>();
                do {
                    arguments.add(nested(this::choice));
                } while (cursor.take(","));
                if (arguments.size() != function.arity) {
                    throw new FormulaError(
                            column,
                            "%s takes %d argument(s), not %d".formatted(name, function.arity, arguments.size()));
                }
                return new Expression.Call(function, arguments);
            }
        }
        throw new FormulaError(column, "\"" + name + "\" is not a function; there are " + FUNCTIONS);
    }

    private static Expression read(@Nullable String name, int column, Reading reading) {
        int dot = name == null ? -1 : name.indexOf('.');
        if (name == null || dot < 0 || dot == name.length() - 1) {
            throw new FormulaError(column, "expected an attribute, such as source.Power or target.Armor");
        }
        return new Expression.Read(side(name.substring(0, dot), column), name.substring(dot + 1), reading);
    }

    private static Side side(@Nullable String name, int column) {
        for (Side side : Side.values()) {
            if (side.name().equalsIgnoreCase(name)) {
                return side;
            }
        }
        throw new FormulaError(column, "expected source or target" + (name == null ? "" : ", not \"" + name + "\""));
    }

    private <T> T afterComma(Supplier<T> argument) {
        cursor.require(",");
        return argument.get();
    }

    private Expression closed(Expression inner) {
        cursor.require(")");
        return inner;
    }

    private Expression nested(Supplier<Expression> inner) {
        if (++nesting > MAX_NESTING) {
            throw new FormulaError(cursor.column(), "nests deeper than the limit of " + MAX_NESTING);
        }
        Expression expression = inner.get();
        nesting--;
        return expression;
    }
}
