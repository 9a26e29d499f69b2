package effectledger.engine;

/** Where a calculation's two side effects go: its draws and its findings. */
@FunctionalInterface
interface Witness {
    /** For a lasting modifier that is computed again: its findings were raised on application. */
    Witness SILENT = scope -> {
        throw new InvalidRules("a lasting modifier cannot use random()");
    };

    float draw(Scope scope);

    default void find(Scope scope, FindingKind kind, String detail) {}

    /** The same findings, with no draws allowed. */
    default Witness withoutDraws() {
        Witness findings = this;
        return new Witness() {
            @Override
            public float draw(Scope scope) {
                return SILENT.draw(scope);
            }

            @Override
            public void find(Scope scope, FindingKind kind, String detail) {
                findings.find(scope, kind, detail);
            }
        };
    }
}
