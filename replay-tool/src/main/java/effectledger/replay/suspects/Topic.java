package effectledger.replay.suspects;

import effectledger.engine.FindingKind;
import effectledger.engine.evidence.Measures;
import effectledger.schemas.Basis;
import effectledger.schemas.Measure;
import effectledger.schemas.MeasureKind;
import org.jspecify.annotations.Nullable;

/** A measure, whatever the archetype and the level. Each player is tested once in each. */
record Topic(
        MeasureKind kind,
        @Nullable Basis basis,
        @Nullable String subject,
        @Nullable String detail,
        @Nullable String attribute) {
    static final Topic LATENESS = new Topic(MeasureKind.late, Basis.timers, null, null, null);

    static Topic of(Measure measure) {
        return new Topic(
                measure.getKind(),
                measure.getBasis(),
                measure.getSubject(),
                measure.getDetail(),
                measure.getAttribute());
    }

    boolean isCount() {
        return Measures.isCount(kind);
    }

    /**
     * Whether it counts findings that are held against a player. Whom a value out of its range favours cannot be told,
     * but no connection, however bad, sends one.
     */
    boolean isOffence() {
        return kind == MeasureKind.favourable
                || (kind == MeasureKind.unclear
                        && FindingKind.OUT_OF_RANGE.text().equals(detail));
    }

    /** Whether a count of it may flag a player. */
    boolean mayFlag() {
        return isOffence() || kind == MeasureKind.oddity;
    }

    /** Whether it takes the favourable findings of all effects, or of all abilities, together. */
    boolean isPool() {
        return kind == MeasureKind.favourable && subject == null && attribute == null;
    }

    Topic pool() {
        return new Topic(kind, basis, null, detail, null);
    }

    Topic chances() {
        return new Topic(MeasureKind.chances, basis, subject, null, null);
    }

    Topic unfavourable() {
        return new Topic(MeasureKind.unfavourable, basis, subject, detail, attribute);
    }
}
