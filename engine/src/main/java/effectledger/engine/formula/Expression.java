package effectledger.engine.formula;

import effectledger.schemas.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A parsed formula. Its depth is bounded, so it can be walked by recursion. */
public sealed interface Expression {
    /** A literal. */
    record Constant(float value) implements Expression {}

    /** {@code level}, {@code stacks} or {@code isSelf}. */
    record Builtin(Fact fact) implements Expression {}

    /** A named step of the execution. */
    record Step(String name) implements Expression {}

    /** {@code source.X}, {@code base(source.X)} or {@code snapshot(source.X)}. */
    record Read(Side side, String attribute, Reading reading) implements Expression {}

    /** {@code setByCaller('Key')}, with or without a fallback. */
    record SetByCaller(String key, @Nullable Expression fallback) implements Expression {}

    /** {@code curve('Name', x)}. */
    record Curve(String curve, Expression x) implements Expression {}

    /** {@code hasTag(source, 'T')}. */
    record HasTag(Side side, String tag) implements Expression {}

    /** {@code countEffects(target, 'T')}. */
    record CountEffects(String tag) implements Expression {}

    /** {@code stacksOf(target, 'Effect')}. */
    record StacksOf(Side side, String effect) implements Expression {}

    /** {@code passedIn('T')}. */
    record PassedIn(String tag) implements Expression {}

    /** {@code variable('T')}. */
    record Variable(String tag) implements Expression {}

    /** {@code random()}. */
    record Draw() implements Expression {}

    /** A function of numbers alone, or a prefix operator. */
    record Call(MathFunction function, List<Expression> arguments) implements Expression {}

    /** Operators of one precedence, applied from the left. It is flat so that a long sum is not a deep tree. */
    record Operations(List<Expression> operands, List<Operator> operators) implements Expression {}

    /** {@code condition ? then : otherwise}. */
    record Choice(Expression condition, Expression then, Expression otherwise) implements Expression {}

    /** What a formula can ask of its spec by name. */
    enum Fact {
        LEVEL,
        STACKS,
        IS_SELF
    }

    /** Which value of an attribute a formula reads. */
    enum Reading {
        CURRENT,
        BASE,
        SNAPSHOT
    }

    /** Visits this node and then every node below it, from the left. */
    default void walk(Consumer<Expression> visitor) {
        visitor.accept(this);
        List<Expression> children = new ArrayList<>();
        if (this instanceof SetByCaller call && call.fallback() != null) {
            children.add(call.fallback());
        } else if (this instanceof Curve curve) {
            children.add(curve.x());
        } else if (this instanceof Call call) {
            children.addAll(call.arguments());
        } else if (this instanceof Operations operations) {
            children.addAll(operations.operands());
        } else if (this instanceof Choice choice) {
            children.addAll(List.of(choice.condition(), choice.then(), choice.otherwise()));
        }
        children.forEach(child -> child.walk(visitor));
    }
}
