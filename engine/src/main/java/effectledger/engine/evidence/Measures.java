package effectledger.engine.evidence;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;

import effectledger.schemas.Measure;
import effectledger.schemas.MeasureKind;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What holds for every measure. */
public final class Measures {
    /** Findings come first and hits last, which is also the order of their worth. */
    static final Comparator<Measure> ORDER = comparing(Measure::getKind)
            .thenComparing(Measure::getBasis, nullsFirst(naturalOrder()))
            .thenComparing(Measure::getSubject, nullsFirst(naturalOrder()))
            .thenComparing(Measure::getDetail, nullsFirst(naturalOrder()))
            .thenComparing(Measure::getAttribute, nullsFirst(naturalOrder()))
            .thenComparing(Measure::getArchetype, nullsFirst(naturalOrder()))
            .thenComparing(Measure::getLevel, nullsFirst(naturalOrder()));

    private static final int BYTES_OF_NUMBERS = 64;

    private Measures() {}

    /** Whether it is a rate over chances, and not an average of values. */
    public static boolean isCount(MeasureKind kind) {
        return switch (kind) {
            case favourable, unfavourable, unclear, late, oddity, chances -> true;
            case gain, odditySize, roll, setByCaller, damage, healing, unknown -> false;
        };
    }

    /** The most that it takes when stored, with its sums. */
    static int mostBytes(Measure measure) {
        return BYTES_OF_NUMBERS
                + mostBytes(measure.getSubject())
                + mostBytes(measure.getDetail())
                + mostBytes(measure.getAttribute())
                + mostBytes(measure.getArchetype());
    }

    static int mostBytes(@Nullable String text) {
        return text == null ? 1 : 8 + 3 * text.length();
    }
}
