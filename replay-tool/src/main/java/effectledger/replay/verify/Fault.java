package effectledger.replay.verify;

import effectledger.replay.Difference;
import org.jspecify.annotations.Nullable;

/**
 * The first thing that one check found wrong.
 *
 * @param check {@code file}, {@code rules}, {@code chain}, {@code rerun}, {@code checkpoint}, {@code hash}, {@code
 *     signature}, or the name of a {@link DerivedCopy}
 * @param seq the event, by its place in the record
 * @param message a sentence that says all of the rest
 */
public record Fault(
        String check,
        @Nullable Long seq,
        @Nullable String actor,
        @Nullable String field,
        @Nullable String expected,
        @Nullable String found,
        String message) {
    static final String FILE = "file";
    static final String RULES = "rules";
    static final String CHAIN = "chain";
    public static final String RERUN = "rerun";
    static final String CHECKPOINT = "checkpoint";
    static final String HASH = "hash";
    static final String SIGNATURE = "signature";

    static Fault of(String check, @Nullable Long seq, String message) {
        return new Fault(check, seq, null, null, null, null, message);
    }

    /** @param subject what differs from what, as the start of a sentence */
    static Fault of(String check, long seq, @Nullable String actor, String subject, Difference difference) {
        String who = difference.actor() == null ? actor : difference.actor();
        String message = "%s: %s%s is %s, and should be %s."
                .formatted(
                        subject,
                        who == null ? "" : "for " + who + ", ",
                        difference.field(),
                        difference.found(),
                        difference.expected());
        return new Fault(check, seq, who, difference.field(), difference.expected(), difference.found(), message);
    }

    /** This fault's detail, as the explanation of another check's fault at the same event. */
    Fault behind(Fault first) {
        return new Fault(first.check, seq, actor, field, expected, found, first.message + " " + message);
    }

    Fault saying(String other) {
        return new Fault(check, seq, actor, field, expected, found, other);
    }
}
