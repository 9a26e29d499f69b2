package effectledger.engine.formula;

/** The binary operators, with Java's precedence. Longer symbols come first, so that they are matched first. */
public enum Operator {
    OR("||", 0),
    AND("&&", 1),
    EQUAL("==", 2),
    NOT_EQUAL("!=", 2),
    AT_MOST("<=", 3),
    AT_LEAST(">=", 3),
    BELOW("<", 3),
    ABOVE(">", 3),
    PLUS("+", 4),
    MINUS("-", 4),
    TIMES("*", 5),
    OVER("/", 5),
    REMAINDER("%", 5);

    static final int TIGHTEST = 5;

    final String symbol;
    final int precedence;

    Operator(String symbol, int precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    /** Whether the left operand settles the result, so that the right one must not be evaluated. */
    public boolean settledBy(float left) {
        return this == OR ? left != 0 : this == AND && left == 0;
    }

    /** One rounded operation. True is 1, and anything but 0 is true. */
    public float apply(float left, float right) {
        return switch (this) {
            case OR -> truth(left != 0 || right != 0);
            case AND -> truth(left != 0 && right != 0);
            case EQUAL -> truth(left == right);
            case NOT_EQUAL -> truth(left != right);
            case AT_MOST -> truth(left <= right);
            case AT_LEAST -> truth(left >= right);
            case BELOW -> truth(left < right);
            case ABOVE -> truth(left > right);
            case PLUS -> left + right;
            case MINUS -> left - right;
            case TIMES -> left * right;
            case OVER -> left / right;
            case REMAINDER -> left % right;
        };
    }

    private static float truth(boolean holds) {
        return holds ? 1 : 0;
    }
}
