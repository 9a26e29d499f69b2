package effectledger.formats.scenario;

import effectledger.formats.source.Place;
import effectledger.schemas.CueMoment;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One number that an {@code expect} step compares.
 *
 * @param actor null only for findings, which are counted over the match
 * @param subject the attribute, effect, tag, signal, cue or kind of finding
 * @param moment for a cue, which of its counts
 * @param within how far an attribute or a remaining time may be off
 */
public record Expectation(
        Place place,
        Measure measure,
        @Nullable String actor,
        String subject,
        @Nullable CueMoment moment,
        BigDecimal value,
        BigDecimal within) {
    /** Such as {@code current Health of "orc"}. */
    String describe() {
        return measure.key() + " " + subject + (moment == null ? "" : " " + moment)
                + (actor == null ? "" : " of \"" + actor + "\"");
    }
}
