package effectledger.engine.evidence;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.schemas.Basis;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.MeasureKind;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts one finding for those who had a hand in it, against the chances that each had. */
final class FindingCount {
    private final FindingNotice finding;
    private final @Nullable Command command;
    private final Function<@Nullable String, @Nullable Party> parties;
    /** For an observed value that is due to another actor, their last write to it. */
    private final LastWrites.@Nullable Written cause;

    /** @param command the last that was answered before the finding */
    FindingCount(
            FindingNotice finding,
            @Nullable Command command,
            LastWrites writes,
            Function<@Nullable String, @Nullable Party> parties) {
        this.finding = finding;
        this.command = command;
        this.parties = parties;
        boolean ofAValue = FindingKind.MISMATCH.text().equals(finding.getKind()) && finding.getEffect() == null;
        cause = ofAValue && !Objects.equals(finding.getSuspect(), finding.getActor())
                ? writes.to(finding.getActor(), finding.getAttribute())
                : null;
    }

    void add() {
        FindingKind.spelled(finding.getKind()).ifPresent(this::add);
    }

    private void add(FindingKind kind) {
        String actor = finding.getActor();
        String source = Objects.equals(finding.getSource(), actor) ? null : finding.getSource();
        String suspect = finding.getSuspect();
        String counterpart = Objects.equals(suspect, actor) ? source : actor;
        boolean favours = Boolean.TRUE.equals(finding.getFavours());
        boolean lateTimer = kind == FindingKind.LATE_TICK || kind == FindingKind.OVERDUE;
        if (lateTimer && favours) {
            count(suspect, MeasureKind.favourable, kind);
            late(counterpart);
        } else if (lateTimer || isLateness(kind)) {
            late(actor);
            late(source);
        } else if (favours) {
            count(suspect, MeasureKind.favourable, kind);
            count(counterpart, MeasureKind.unfavourable, kind);
        } else {
            count(suspect, finding.getFavours() == null ? MeasureKind.unclear : MeasureKind.unfavourable, kind);
        }
    }

    /** Whether a report that came late explains it, whomever it seems to favour. */
    private boolean isLateness(FindingKind kind) {
        Double expected = finding.getExpected();
        Double claimed = finding.getClaimed();
        if (expected == null || claimed == null) {
            return false;
        }
        return switch (kind) {
            case TIME_REVERSED -> true;
            case ILLEGAL_ABILITY -> RefusalReason.COOLDOWN.text().equals(finding.getDetail()) && claimed >= expected;
            case MISMATCH -> isOldValue(claimed);
            default -> false;
        };
    }

    /** One that is adopted takes back a hit for good, and so is more than late. */
    private boolean isOldValue(double claimed) {
        Party observed = parties.apply(finding.getActor());
        return command != null
                && command.getType() == CommandType.observe
                && !command.getAdopt()
                && observed != null
                && observed.recent.had(finding.getAttribute(), claimed, finding.getTMicros());
    }

    private void late(@Nullable String actor) {
        Party party = parties.apply(actor);
        if (party != null) {
            party.count(MeasureKind.late, Basis.timers, null, null, null);
        }
    }

    private void count(@Nullable String actor, MeasureKind measure, FindingKind kind) {
        Party party = parties.apply(actor);
        if (party == null) {
            return;
        }
        Basis basis = basis(kind, actor);
        String subject =
                switch (basis) {
                    case dealt, taken -> cause == null ? finding.getEffect() : cause.effect();
                    case ability -> finding.getAbility();
                    default -> null;
                };
        String attribute = basis == Basis.sent ? finding.getDetail() : subject == null ? finding.getAttribute() : null;
        party.count(measure, basis, subject, kind.text(), attribute);
        boolean victim = basis != Basis.dealt && !Objects.equals(actor, finding.getSuspect());
        if (finding.getFavours() != null && !victim) {
            party.gain(
                    basis,
                    subject,
                    kind.text(),
                    attribute,
                    measure == MeasureKind.favourable ? size(kind) : -size(kind));
        }
    }

    /**
     * Where a wrong rule gives everyone the same finding, only this tells a cheat. It is in seconds or a share of the
     * rules' value, and not finite where there is none to compare.
     */
    private double size(FindingKind kind) {
        Double expected = finding.getExpected();
        Double claimed = finding.getClaimed();
        if (expected == null || claimed == null) {
            return Double.NaN;
        }
        double difference = Math.abs(claimed - expected);
        return switch (kind) {
            case CUT_SHORT, EARLY_EXPIRY, WRONG_DURATION -> difference;
            case WRONG_MAGNITUDE -> difference / Math.abs(expected);
            case MISMATCH -> cause == null ? Double.NaN : difference / Math.abs(cause.amount());
            default -> Double.NaN;
        };
    }

    private Basis basis(FindingKind kind, @Nullable String actor) {
        boolean own = Objects.equals(actor, finding.getActor());
        return switch (kind) {
            case ILLEGAL_ABILITY, SKIPPED_COST -> Basis.ability;
            case OUT_OF_RANGE -> Basis.sent;
            case UNBACKED_EFFECT ->
                command != null && Objects.equals(command.getTarget(), actor) ? Basis.taken : Basis.dealt;
            default -> !own ? Basis.dealt : finding.getEffect() == null ? Basis.values : Basis.taken;
        };
    }
}
