package effectledger.engine.evidence;

import effectledger.schemas.Basis;
import effectledger.schemas.Measure;
import effectledger.schemas.MeasureKind;
import org.jspecify.annotations.Nullable;

/** A {@link Measure} that is quick to look up. */
record MeasureKey(
        MeasureKind kind,
        @Nullable Basis basis,
        @Nullable String subject,
        @Nullable String detail,
        @Nullable String attribute,
        @Nullable String archetype,
        @Nullable Float level) {
    MeasureKey chances() {
        return new MeasureKey(MeasureKind.chances, basis, subject, null, null, archetype, null);
    }

    Measure measure() {
        return new Measure(kind, basis, subject, detail, attribute, archetype, level);
    }
}
