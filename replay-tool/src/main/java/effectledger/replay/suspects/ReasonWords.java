package effectledger.replay.suspects;

import static java.util.Objects.requireNonNull;

import effectledger.engine.FindingKind;
import effectledger.schemas.Basis;
import effectledger.schemas.MeasureKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Set;

/** A reason as a reviewer reads it. */
final class ReasonWords {
    static final String FROM_LAG = "Their lag would explain it.";

    private static final Set<String> GAINS_IN_SHARES =
            Set.of(FindingKind.WRONG_MAGNITUDE.text(), FindingKind.MISMATCH.text());

    private ReasonWords() {}

    static String rate(Topic topic, Standing standing) {
        Sums own = standing.own;
        String whose = topic.kind() == MeasureKind.oddity ? "" : ", " + favour(topic);
        return "%s%s: %s in %s (%s), in %s of %s. Comparable players: %s."
                .formatted(
                        counted(topic),
                        whose,
                        Math.round(own.sum()),
                        count(own.count(), "chance", "chances"),
                        percent(own.mean()),
                        own.marked(),
                        count(own.matches(), "match", "matches"),
                        percent(standing.usual()));
    }

    static String uncompared(Topic topic, double found) {
        return "%s: %s %s. Too few players are comparable to judge it."
                .formatted(counted(topic), Math.round(found), favour(topic));
    }

    static String bothWays(double unfavourable) {
        return "But " + Math.round(unfavourable) + " went against them, as accidents do.";
    }

    static String lateness(Standing standing) {
        return "They lag: %s of their timers and observations came late. Comparable players: %s. That is no offence."
                .formatted(percent(standing.own.mean()), percent(standing.usual()));
    }

    /** @param way 1 if the player's is higher than the usual, and -1 if it is lower */
    static String average(Topic topic, Standing standing, int way) {
        String figures = "%s on average, over %s in %s. Comparable players: %s."
                .formatted(
                        value(topic, standing.own.mean()),
                        count(standing.own.count(), "value", "values"),
                        count(standing.own.matches(), "match", "matches"),
                        value(topic, standing.usual()));
        String verdict = way > 0 ? " is high: " : " is low: ";
        return switch (topic.kind()) {
            case roll -> "Roll " + topic.detail() + " of " + topic.subject() + verdict + figures;
            case setByCaller -> topic.detail() + " of " + topic.subject() + verdict + figures;
            case gain -> "Their gain by each " + counted(topic) + verdict + figures;
            case odditySize -> "The size of " + topic.detail() + " of " + named(topic) + verdict + figures;
            default -> "The " + topic.kind() + " of " + topic.subject() + verdict + figures;
        };
    }

    private static String favour(Topic topic) {
        return topic.kind() == MeasureKind.favourable ? "in their favour" : "in nobody's known favour";
    }

    private static String value(Topic topic, double value) {
        if (topic.kind() != MeasureKind.gain) {
            return figure(value, 4);
        }
        return GAINS_IN_SHARES.contains(String.valueOf(topic.detail()))
                ? figure(100 * value, 3) + "%"
                : figure(value, 3) + " s";
    }

    private static String counted(Topic topic) {
        String what = topic.detail() + " of ";
        return switch (requireNonNull(topic.basis())) {
            case dealt -> what + "their " + named(topic);
            case taken -> what + named(topic) + " on them";
            case values -> what + "their own " + named(topic);
            default -> what + named(topic);
        };
    }

    private static String named(Topic topic) {
        String all =
                topic.basis() == Basis.ability ? "abilities" : topic.basis() == Basis.values ? "values" : "effects";
        return topic.subject() != null ? topic.subject() : topic.attribute() != null ? topic.attribute() : all;
    }

    private static String count(long count, String one, String many) {
        return count + " " + (count == 1 ? one : many);
    }

    private static String percent(double share) {
        return figure(100 * share, share < 0.995 ? 2 : 3) + "%";
    }

    private static String figure(double value, int digits) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }
}
