package effectledger.engine.summary;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Conventions;
import effectledger.engine.FindingKind;
import effectledger.engine.summary.Stakes.Worth;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.FindingParties;
import effectledger.schemas.Op;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whom a finding is due to, and whether it favours them. Every listing, table and topic gets its suspects from here. */
public final class Blame {
    /** A hitch can make anything this late, so it is nobody's gain. */
    private static final double HARMLESS_LATENESS_SECONDS = 1;

    private final FindingNotice finding;
    private final FindingParties parties;
    private final Stakes stakes;

    private Blame(FindingNotice finding, FindingParties parties, Stakes stakes) {
        this.finding = finding;
        this.parties = parties;
        this.stakes = stakes;
    }

    /** Fills in the finding's suspect, and gives it back. A kind that this version does not know has none. */
    public static FindingNotice assign(FindingNotice finding, FindingParties parties, Stakes stakes) {
        FindingKind.spelled(finding.getKind()).ifPresent(new Blame(finding, parties, stakes)::assign);
        return finding;
    }

    private void assign(FindingKind kind) {
        boolean inSize = kind == FindingKind.WRONG_MAGNITUDE || kind == FindingKind.MISMATCH;
        if (inSize && requireNonNullElse(finding.getDetail(), "").endsWith(" " + Conventions.BETWEEN)) {
            other(null);
            return;
        }
        switch (kind) {
            case CUT_SHORT, ILLEGAL_ABILITY, SKIPPED_COST, UNBACKED_EFFECT -> actor(true);
            case OUT_OF_RANGE -> actor(null);
            case EARLY_TICK, ILLEGAL_EFFECT -> effect(1);
            case EARLY_EXPIRY -> effect(-1);
            case LATE_TICK -> lateTick();
            case OVERDUE -> overdue();
            case WRONG_STACKS -> effect(excess(0));
            case WRONG_INHIBITION -> effect(-excess(0));
            case WRONG_DURATION -> duration();
            case WRONG_MAGNITUDE -> magnitude();
            case MISMATCH -> mismatch();
            case GAP, TIME_REVERSED -> {}
            case CYCLE, LOOP, MISSING_SET_BY_CALLER, NEEDS_GAME, NOT_FINITE, UNKNOWN_NAME -> {}
            case CHECK_FAILED, PLUGIN_CHANGED, PLUGIN_FAILED -> {}
        }
    }

    /** The target had more of the effect than the rules give, or less. */
    private void effect(double more) {
        Worth effect = stakes.ofEffect(finding.getEffect());
        either(effect.times(more), effect == Worth.BAD);
    }

    private void lateTick() {
        if (isHarmlesslyLate()) {
            other(false);
        } else {
            effect(-1);
        }
    }

    /** It is raised once, and the instance may stay for any time after. So it names whoever would gain by that. */
    private void overdue() {
        effect(1);
        if (isHarmlesslyLate() && finding.getSuspect() != null) {
            finding.setFavours(false);
        }
    }

    private boolean isHarmlesslyLate() {
        return excess(0) < HARMLESS_LATENESS_SECONDS;
    }

    private void duration() {
        double longer = excess(Double.MAX_VALUE);
        boolean ofPeriod = "period".equals(finding.getDetail());
        effect(ofPeriod ? -longer : longer);
    }

    /** The detail says what was compared: {@code damage}, {@code healing}, or a write or modifier with its op. */
    private void magnitude() {
        List<String> words = List.of(requireNonNullElse(finding.getDetail(), "").split(" "));
        Worth worth = words.contains("damage") ? Worth.BAD : words.contains("healing") ? Worth.GOOD : ofAttribute();
        Op op = Arrays.stream(Op.values())
                .filter(known -> words.contains(known.name()))
                .findFirst()
                .orElse(Op.AddBase);
        either(
                worth.times(rise(op, finding.getExpected(), finding.getClaimed())),
                worth.times(rise(op, null, finding.getClaimed())) == Worth.BAD);
    }

    private void mismatch() {
        Worth toActor = ofAttribute().times(excess(0));
        // The source of a set answers only for harm. An observation has its other party only where that is to blame.
        boolean isOfAnObservation = finding.getDetail() == null;
        if (finding.getEffect() != null) {
            either(toActor, stakes.ofEffect(finding.getEffect()) != Worth.GOOD);
        } else if (hasOther() && (isOfAnObservation || toActor == Worth.BAD)) {
            other(toActor == Worth.BAD ? Boolean.TRUE : null);
        } else {
            actor(toActor == Worth.UNKNOWN ? null : toActor == Worth.GOOD);
        }
    }

    private Worth ofAttribute() {
        return stakes.ofAttribute(finding.getAttribute(), finding.getEffect());
    }

    /** A target's loss is its source's gain only if the effect is an attack: a healer gains nothing by healing less. */
    private void either(Worth toTarget, boolean attack) {
        switch (toTarget) {
            case GOOD -> actor(true);
            case BAD -> other(attack && hasOther());
            case UNKNOWN -> other(null);
        }
    }

    private void actor(@Nullable Boolean favours) {
        name(finding.getActor(), parties.getPlayer(), favours);
    }

    /** With no other party, only the actor is left. */
    private void other(@Nullable Boolean favours) {
        if (hasOther()) {
            name(parties.getOther(), parties.getOtherPlayer(), favours);
        } else {
            actor(favours);
        }
    }

    private boolean hasOther() {
        return parties.getOther() != null && !parties.getOther().equals(finding.getActor());
    }

    private void name(@Nullable String suspect, @Nullable String player, @Nullable Boolean favours) {
        finding.setSuspect(suspect);
        finding.setSuspectPlayer(player);
        finding.setFavours(suspect == null ? null : favours);
    }

    /** How far the claim is above what was expected, with this in place of a missing figure. */
    private double excess(double missing) {
        return requireNonNullElse(finding.getClaimed(), missing) - requireNonNullElse(finding.getExpected(), missing);
    }

    /** Has the sign of what one magnitude in place of another does to an attribute. Null stands for no modifier. */
    static double rise(Op op, @Nullable Double from, @Nullable Double to) {
        return switch (op) {
            case AddBase, AddFinal -> requireNonNullElse(to, 0.0) - requireNonNullElse(from, 0.0);
            case MultiplyAdditive, MultiplyCompound -> requireNonNullElse(to, 1.0) - requireNonNullElse(from, 1.0);
            case DivideAdditive -> requireNonNullElse(from, 1.0) - requireNonNullElse(to, 1.0);
            case Override -> from == null || to == null ? 0 : to - from;
        };
    }
}
