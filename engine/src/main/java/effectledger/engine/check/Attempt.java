package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.RefusalReason;
import effectledger.engine.Verdict;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.explain.HitWorking;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.Range;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.EffectRule;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rehearsal of a command under one reading of what the record leaves open, and how the game's word differs from it.
 *
 * @param differences in the order in which they would be findings
 * @param notes on the instance that the command is about, if this reading is taken
 */
record Attempt(
        Rehearsal rehearsal,
        List<Difference> differences,
        @Nullable InstanceNotes notes,
        Verdict.Ruling ruling) {

    /** The thorough search of draws is slow, and only so many readings get it. */
    private static final int MOST_SEARCHED = 8;

    /**
     * What the record leaves open.
     *
     * @param spec as it would be had it been made at one of the moments at which it may have been
     * @param asRuled whether instances are as the rules had them, where the game has been found to differ
     */
    record Reading(Spec spec, boolean asRuled) {
        static List<Reading> of(List<Spec> specs, RecordedActor target) {
            List<Reading> readings = new ArrayList<>();
            specs.forEach(spec -> readings.add(new Reading(spec, false)));
            if (target.instanceNotes.values().stream().anyMatch(notes -> notes.getRuledStatus() != null)) {
                specs.forEach(spec -> readings.add(new Reading(spec, true)));
            }
            return readings;
        }

        /** A staged instance under this reading. */
        FoldedInstance recast(FoldedInstance staged, RecordedActor target) {
            InstanceNotes notes = asRuled ? target.instanceNotes.get(staged.number()) : null;
            return notes == null
                    ? staged
                    : staged.with(staged.application(), InstanceNoting.asRuled(staged.status(), notes));
        }
    }

    /** How one kind of command is tried. */
    interface Trial {
        Attempt under(Reading reading, Function<MatchInPlay, Rehearsal> rehearse);
    }

    /**
     * Settles a command by the first reading that bears the game out, or else by the first of all.
     *
     * @param inputsKnown whether the record holds all that its magnitudes read. If not, they are no ground for a finding.
     */
    static void settle(Hearing hearing, Effect effect, List<Reading> readings, boolean inputsKnown, Trial trial) {
        Reading taken = readings.get(0);
        Attempt attempt = trial.under(taken, rehearse(hearing, false));
        boolean searchedAll = true;
        double firstExcess = attempt.excess(hearing);
        for (boolean thorough : List.of(false, true)) {
            int searched = 0;
            for (int next = thorough ? 0 : 1;
                    next < readings.size() && attempt.mayBeBettered(hearing, thorough);
                    next++) {
                if (thorough && searched++ == MOST_SEARCHED) {
                    searchedAll = false;
                    break;
                }
                Attempt other = trial.under(readings.get(next), rehearse(hearing, thorough));
                hearing.liesBetweenReadings |= firstExcess * other.excess(hearing) < 0;
                if (other.isBetterThan(attempt, hearing)
                        || (thorough && readings.get(next).equals(taken))) {
                    taken = readings.get(next);
                    attempt = other;
                }
            }
        }
        Consumer<HitWorking> observer = hearing.observer;
        if (observer != null) {
            long seq = hearing.lead.getSeq();
            Reading shown = taken;
            hearing.showWorking = () -> trial.under(
                    shown,
                    copy -> new Rehearsal(
                            copy, hearing.command.getRolls(), false, working -> observer.accept(working.ofEvent(seq))));
        }
        attempt.adopt(hearing, effect, inputsKnown && searchedAll && !attempt.rehearsal.lackedAnInput());
    }

    private static Function<MatchInPlay, Rehearsal> rehearse(Hearing hearing, boolean thorough) {
        return copy -> new Rehearsal(copy, hearing.command.getRolls(), thorough, null);
    }

    private boolean mayBeBettered(Hearing hearing, boolean bySearching) {
        return (!bySearching || rehearsal.writes.drawn())
                && (!differences.isEmpty() || misfits(hearing).findAny().isPresent());
    }

    private boolean isBetterThan(Attempt other, Hearing hearing) {
        int more = differences.size() - other.differences.size();
        return more < 0
                || (more == 0
                        && misfits(hearing).count() < other.misfits(hearing).count());
    }

    /** How far the game's figure is above this reading's, where they first differ; 0 if that is no figure. */
    private double excess(Hearing hearing) {
        if (!differences.isEmpty()) {
            Double claimed = differences.get(0).claimed();
            Double expected = differences.get(0).expected();
            return claimed == null || expected == null ? 0 : claimed - expected;
        }
        return misfits(hearing)
                .mapToDouble(
                        place -> requireNonNull(hearing.now.get(place.actor())).base(place.attribute())
                                - rehearsal.match.actor(place.actor()).base(place.attribute()))
                .findFirst()
                .orElse(0);
    }

    /** If the game lists neither writes nor modifiers, only its {@code changes} tell one reading from another. */
    private Stream<RuledWrites.Place> misfits(Hearing hearing) {
        return hearing.command.getWrites() != null || hearing.command.getModifiers() != null
                ? Stream.empty()
                : hearing.claims.changed.stream()
                        .filter(place -> !place.attribute().isMeta()
                                && !place.attribute().rule.getReported())
                        .filter(place -> isMisfit(hearing, place));
    }

    private boolean isMisfit(Hearing hearing, RuledWrites.Place place) {
        RecordedActor actor = hearing.now.get(place.actor());
        AttributeValue claimed = actor == null ? null : actor.reported(place.attribute());
        FoldedActor ruled = rehearsal.match.state.actor(place.actor());
        if (claimed == null || ruled == null || !ruled.has(place.attribute())) {
            return false;
        }
        if (rehearsal.writes.drawn()) {
            Range bases = rehearsal.basesWithinDraws(hearing.before(), place);
            return bases != null && !bases.allows(claimed.getBase());
        }
        return !Closeness.agree(ruled.base(place.attribute()), claimed.getBase())
                || !Closeness.agree(rehearsal.ruledCurrent(place), claimed.getCurrent());
    }

    private void adopt(Hearing hearing, Effect effect, boolean inputsKnown) {
        Command command = hearing.command;
        boolean executes = !rehearsal.writes.byPlace.isEmpty();
        boolean inDoubt = !inputsKnown && executes && command.getWrites() == null;
        for (Difference difference : differences) {
            if (!inputsKnown && restsOnInputs(difference, effect, hearing.rules)) {
                inDoubt = true;
            } else {
                hearing.differ(difference);
            }
        }
        if (inDoubt) {
            rehearsal.writes.markUnknown();
            hearing.cannotCheck(Verdict.Why.UNKNOWN_INPUT);
        } else if (effect.hasReportedPart) {
            hearing.cannotCheck(Verdict.Why.REPORTED_MAGNITUDE);
        } else if (rehearsal.writes.anythingMayBeWritten() && ruling.refusal() == null) {
            hearing.cannotCheck(Verdict.Why.UNKNOWN_INPUT);
        } else {
            hearing.ruling = ruling;
        }
        if (executes && command.getWrites() == null && (command.getChanges() == null || !rehearsal.writes.exact())) {
            hearing.cannotCheck(Verdict.Why.NOT_SENT);
        }
        if (notes != null) {
            hearing.note(notes);
        }
        hearing.rehearsal = rehearsal;
        hearing.judged = true;
        hearing.judgesChanges = true;
    }

    private static boolean restsOnInputs(Difference difference, Effect effect, CheckedRules rules) {
        EffectRule rule = effect.rule;
        return switch (difference.kind()) {
            case WRONG_MAGNITUDE -> true;
            case WRONG_DURATION, CUT_SHORT ->
                rule.getDuration() != null || rule.getMaxDuration() != null || rule.getPeriod() != null;
            case ILLEGAL_EFFECT ->
                RefusalReason.CHANCE.text().equals(difference.detail())
                        || (rules.immuneToSources && RefusalReason.IMMUNE.text().equals(difference.detail()));
            default -> false;
        };
    }
}
