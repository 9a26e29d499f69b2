package effectledger.engine.formula;

/** A formula that does not parse. The message says what was expected, without the place. */
public final class FormulaError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int column;

    FormulaError(int column, String message) {
        super(message);
        this.column = column;
    }

    /** Where in the formula's text, counting from 1. */
    public int column() {
        return column;
    }
}
