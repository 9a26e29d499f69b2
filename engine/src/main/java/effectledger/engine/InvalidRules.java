package effectledger.engine;

/** Rules that cannot be run. The message names the first fault and the declaration that it is in. */
public final class InvalidRules extends RuntimeException {
    private static final long serialVersionUID = 1;

    InvalidRules(String message) {
        super(message);
    }

    static void unless(boolean sound, String fault) {
        if (!sound) {
            throw new InvalidRules(fault);
        }
    }

    /** Runs one declaration's part of a compilation, and puts its name before any fault. */
    static void within(String kind, String name, Runnable compilation) {
        try {
            compilation.run();
        } catch (InvalidRules fault) {
            throw new InvalidRules(kind + " " + name + ": " + fault.getMessage());
        }
    }
}
