package effectledger.engine.check;

import effectledger.engine.TooManyEvents;
import effectledger.engine.Verdict;
import effectledger.engine.effects.Deadlines;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.OwedCosts;
import effectledger.engine.explain.HitWorking;
import effectledger.engine.rehearsal.KeptActors;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.EventType;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks a recorded match as it is recorded. What it keeps between commands only saves work. */
public final class Checker {
    private final MatchInPlay match;
    private final CheckedRules rules;
    private final KeptActors kept;

    public Checker(MatchInPlay match) {
        this.match = match;
        rules = new CheckedRules(match.book);
        kept = new KeptActors(match);
    }

    /** Without any, there is nothing to find and nothing to note. */
    public boolean hasRules() {
        return rules.declaresAnything;
    }

    /** Raises what the clock has passed by: an expiry that did not come, a cost that was not paid. */
    public void findLate(Deadlines deadlines) {
        OverdueInstances.find(match, deadlines);
        new OwedCosts(match).findSkipped(deadlines);
    }

    /**
     * Has the command recorded, then raises its findings and notes what later ones will need.
     *
     * @param observer is shown the rules' working of each execution
     */
    public Verdict check(Command command, Runnable record, @Nullable Consumer<HitWorking> observer) {
        Hearing first = new Hearing(match, rules, kept, command, observer);
        Partings partings = new Partings(first);
        record.run();
        first.begin();
        Hearing hearing;
        NoteKeeping notes;
        try {
            hearing = allowingForMisreports(allowingForLostExpiries(hear(first, partings), partings), partings);
            notes = notesOf(hearing);
        } catch (RuntimeException fault) {
            // The record matters more than its check, so only the caller's own limits may stop a command.
            if (fault instanceof TooManyEvents || match.heartbeat.stopped()) {
                throw fault;
            }
            return abandon(first);
        }
        return close(hearing, notes);
    }

    /** Has the command recorded with no check. That runs no formula and no plug-in, so it cannot be slow. */
    public Verdict skip(Command command, Runnable record) {
        Hearing hearing = new Hearing(match, rules, kept, command, null);
        record.run();
        hearing.begin();
        return abandon(hearing);
    }

    private Verdict abandon(Hearing hearing) {
        Hearing none = hearing.abandoned();
        return close(none, notesOf(none));
    }

    private NoteKeeping notesOf(Hearing hearing) {
        return hasRules() ? NoteKeeping.of(hearing) : NoteKeeping.NONE;
    }

    private Verdict close(Hearing hearing, NoteKeeping notes) {
        hearing.showWorking.run();
        hearing.raiseFindings();
        notes.keepIn(match);
        kept.endCommand();
        if (hearing.command.getType() == CommandType.despawn) {
            kept.forgetThoseGone();
        }
        return hearing.verdict();
    }

    /** The verdict on a command that never comes to be checked: with no reason, because it has nothing to check. */
    public static Verdict passOver(Command command, long seq, Verdict.@Nullable Why why) {
        Verdict.Outcome outcome = why == null ? Verdict.Outcome.NOTHING_TO_CHECK : Verdict.Outcome.UNCHECKED;
        return new Verdict(seq, command.getType(), command.getEffect(), outcome, why, List.of(), null);
    }

    private Hearing hear(Hearing hearing, Partings partings) {
        if (hearing.lead.getType() == EventType.Refused) {
            hearing.cannotCheck(Verdict.Why.REFUSED);
        } else if (hearing.command.getType() == CommandType.despawn) {
            partings.note();
        } else {
            judge(hearing);
        }
        if (hasRules() && hearing.mayChangeValues()) {
            followValues(hearing);
        }
        return hearing;
    }

    /** An {@code expire} that never came is one finding. The game may go on with the instance, or without it. */
    private Hearing allowingForLostExpiries(Hearing first, Partings partings) {
        Hearing second = mayBeHeardAgain(first) ? first.asIfExpired() : null;
        if (second == null) {
            return first;
        }
        int more = hear(second, partings).findingCount() - first.findingCount();
        // If the game is wrong either way, an instance that is late has more likely gone.
        return more < 0 || (more == 0 && first.hasLateInstance()) ? second : first;
    }

    /** A misreported Current is one finding. The game may go on from what it said, or from the true value. */
    private Hearing allowingForMisreports(Hearing first, Partings partings) {
        Hearing second = mayBeHeardAgain(first) ? first.asIfMisreported() : null;
        if (second == null) {
            return first;
        }
        if (hear(second, partings).findingCount() < first.findingCount()) {
            return second;
        }
        first.allowFor(second);
        return first;
    }

    private static boolean mayBeHeardAgain(Hearing hearing) {
        return hearing.findingCount() > 0 && hearing.command.getType() != CommandType.makeSpec;
    }

    private static void judge(Hearing hearing) {
        switch (hearing.command.getType()) {
            case apply -> ApplyCheck.judge(hearing);
            case makeSpec -> SpecReadings.judgeMade(hearing);
            case period -> TickingCheck.judge(hearing);
            case expire -> ExpiryCheck.judge(hearing);
            case remove -> RemovalCheck.judge(hearing);
            case adjust -> AdjustCheck.judge(hearing);
            case activate -> ActivationCheck.judge(hearing);
            case observe -> ActorChecks.observe(hearing);
            case spawn -> ActorChecks.spawn(hearing);
            case set -> ActorChecks.set(hearing);
            case sync -> ActorChecks.sync(hearing);
            case grant -> ActorChecks.grant(hearing);
            case tag -> ActorChecks.tag(hearing);
            default -> {}
        }
    }

    /** Values are followed even when they are not judged, or the next command would take the blame. */
    private static void followValues(Hearing hearing) {
        Outcomes outcomes = new Outcomes(hearing);
        new BaseCheck(hearing, outcomes).run();
        new CurrentCheck(hearing, outcomes).run();
        if (hearing.rules.hasPools) {
            Pools.note(hearing, outcomes);
        }
        Oddities.count(hearing);
    }
}
