package effectledger.engine;

/** A compiled magnitude or formula. The result may be NaN or infinite. */
@FunctionalInterface
interface Calculator {
    float in(Scope scope);
}
