package effectledger.engine.plugin;

/** A magnitude in Java, named by {@code {calculation: Name}} and found by {@link java.util.ServiceLoader}. */
public interface MagnitudeCalculation extends Calculation {
    /** The value, before the magnitude's own coefficient and adds. */
    float magnitude(Inputs inputs);
}
