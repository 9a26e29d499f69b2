package effectledger.engine.formula;

/** The functions of numbers alone, and the two prefix operators. */
public enum MathFunction {
    NEGATE("-", 1),
    NOT("!", 1),
    MIN("min", 2),
    MAX("max", 2),
    CLAMP("clamp", 3),
    ABS("abs", 1),
    FLOOR("floor", 1),
    CEIL("ceil", 1),
    ROUND("round", 1),
    SQRT("sqrt", 1),
    POW("pow", 2),
    EXP("exp", 1),
    LOG("log", 1);

    final String spelling;
    final int arity;

    MathFunction(String spelling, int arity) {
        this.spelling = spelling;
        this.arity = arity;
    }

    /** The result, rounded once. Arguments past the function's arity are ignored. */
    public float apply(float a, float b, float c) {
        return switch (this) {
            case NEGATE -> -a;
            case NOT -> a == 0 ? 1 : 0;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case CLAMP -> Math.max(b, Math.min(a, c));
            case ABS -> Math.abs(a);
            case FLOOR -> (float) Math.floor(a);
            case CEIL -> (float) Math.ceil(a);
            case ROUND -> (float) Math.round((double) a);
            case SQRT -> (float) StrictMath.sqrt(a);
            case POW -> (float) StrictMath.pow(a, b);
            case EXP -> (float) StrictMath.exp(a);
            case LOG -> (float) StrictMath.log(a);
        };
    }
}
