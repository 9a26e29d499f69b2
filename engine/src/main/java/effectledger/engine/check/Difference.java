package effectledger.engine.check;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.TimingFault;
import effectledger.engine.encoding.Micros;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Tags;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Query;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thing that the game says and the rules do not bear out: a finding, once it is the first of its command. */
record Difference(
        FindingKind kind,
        String actor,
        @Nullable String attribute,
        @Nullable Double expected,
        @Nullable Double claimed,
        @Nullable String detail) {

    static Difference of(TimingFault fault, String actor) {
        return new Difference(
                fault.kind(), actor, null, seconds(fault.expectedMicros()), seconds(fault.claimedMicros()), null);
    }

    static Difference inTime(String what, String actor, @Nullable Long expectedMicros, @Nullable Long claimedMicros) {
        return new Difference(
                FindingKind.WRONG_DURATION, actor, null, seconds(expectedMicros), seconds(claimedMicros), what);
    }

    static Difference inStacks(String actor, int expected, int claimed) {
        return new Difference(FindingKind.WRONG_STACKS, actor, null, (double) expected, (double) claimed, null);
    }

    static Difference inInhibition(String actor, boolean claimed) {
        return new Difference(
                FindingKind.WRONG_INHIBITION, actor, null, claimed ? 0.0 : 1.0, claimed ? 1.0 : 0.0, null);
    }

    static Difference inValue(String which, String actor, Attribute attribute, double expected, double claimed) {
        return new Difference(FindingKind.MISMATCH, actor, attribute.name, expected, claimed, which);
    }

    /** Whether the game would be right, had the actor more tags than those that it is known to hold. */
    boolean mayVanishWithMoreThan(List<String> held, EffectRule rule) {
        if (kind == FindingKind.WRONG_INHIBITION) {
            Query ongoing = rule.getRequireOngoing();
            return ongoing != null && Tags.mayGive(Objects.equals(claimed, 0.0), ongoing, held);
        }
        return kind == FindingKind.ILLEGAL_EFFECT
                && RefusalReason.TAGS.text().equals(detail)
                && (rule.getRequireToApply() == null || Tags.mayGive(true, rule.getRequireToApply(), held))
                && (rule.getRemoveWhen() == null || Tags.mayGive(false, rule.getRemoveWhen(), held));
    }

    boolean isInSize() {
        return kind == FindingKind.WRONG_MAGNITUDE || kind == FindingKind.MISMATCH;
    }

    /** The draft of its finding, about the effect of that event. */
    Event finding(Journal journal, Event about) {
        Event finding = journal.draft(EventType.Finding, actor);
        finding.setEffect(about.getEffect());
        finding.setSource(about.getSource());
        finding.setAbility(about.getAbility());
        finding.setInstance(actor.equals(about.getActor()) ? about.getInstance() : null);
        finding.setAttribute(attribute);
        finding.setExpected(expected);
        finding.setClaimed(claimed);
        finding.setDetail(detail);
        return finding;
    }

    private static @Nullable Double seconds(@Nullable Long micros) {
        return micros == null ? null : Micros.seconds(micros);
    }
}
