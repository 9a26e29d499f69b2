package effectledger.engine;

import effectledger.schemas.Terms;
import java.util.Optional;

/**
 * A version of what rules and commands mean. A match records the one that it started under, and is decided, resumed
 * and run again under that one for good.
 */
public enum Semantics {
    /** Of release 0.1.0. */
    V1(1),
    /** Of release 0.2.0. */
    V2(2);

    /** What a match starts under, unless its caller chooses an older one. */
    public static final Semantics NEWEST = V2;

    private final int number;

    Semantics(int number) {
        this.number = number;
    }

    /** The version of that number, if this engine knows it. */
    public static Optional<Semantics> numbered(int number) {
        for (Semantics known : values()) {
            if (known.number == number) {
                return Optional.of(known);
            }
        }
        return Optional.empty();
    }

    /**
     * The version that a match started under.
     *
     * @throws UnknownSemantics if this engine does not know it
     */
    public static Semantics of(Terms terms) {
        return numbered(terms.getSemantics()).orElseThrow(() -> new UnknownSemantics(terms.getSemantics()));
    }

    /** As a match's terms record it. */
    public int number() {
        return number;
    }
}
