package effectledger.replay;

import effectledger.engine.BrokenHistory;
import effectledger.engine.CommandForm;
import effectledger.engine.Commands;
import effectledger.engine.Decider;
import effectledger.engine.FindingKind;
import effectledger.engine.Hit;
import effectledger.engine.InvalidRules;
import effectledger.engine.LedgerTimer;
import effectledger.engine.MatchState;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.engine.UnknownSemantics;
import effectledger.engine.Verdict;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Terms;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides recorded commands again. The engine trusts its commands to be well formed and in order; this checks. */
public final class Rerun {
    private final MatchState state;
    private final Decider decider;
    private final Budget budget;

    /**
     * Goes on from a state that is at rest, and changes it, under the semantics that the record started with.
     *
     * @throws BadQuestion if this program does not know that version
     */
    public Rerun(Rulebook book, Terms recorded, MatchState state, Budget budget) {
        this.state = state;
        this.budget = budget;
        try {
            this.decider = new Decider(book, state, Semantics.of(recorded));
        } catch (UnknownSemantics e) {
            throw new BadQuestion(Objects.requireNonNull(e.getMessage()));
        }
    }

    /** Why this program cannot run that match's commands again, if it lacks its semantics. */
    public static Optional<String> unknownSemantics(Terms recorded) {
        try {
            Semantics.of(recorded);
            return Optional.empty();
        } catch (UnknownSemantics e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    /** Whether the event records that the plug-ins changed under the match. No command causes that. */
    public static boolean isPluginChange(Event event) {
        return event.getType() == EventType.Finding && event.getTerms() != null;
    }

    /** Whether the event records something that befell the server: a change of plug-ins, or a check given up. */
    public static boolean isCircumstance(Event event) {
        return isPluginChange(event) || isSkippedCheck(event);
    }

    private static boolean isSkippedCheck(Event event) {
        return event.getType() == EventType.Finding
                && FindingKind.CHECK_FAILED.text().equals(event.getKind());
    }

    /** Takes a recorded event of the next command, so that a circumstance is repeated where it was. */
    public void noteRecorded(Event event) {
        if (isPluginChange(event)) {
            decider.withPluginVersions(Objects.requireNonNull(event.getTerms()).getPlugins());
        } else if (isSkippedCheck(event)) {
            decider.skippingNextCheck(Objects.requireNonNullElse(event.getDetail(), ""));
        }
    }

    /** Has it hand over the verdict on each command of a recorded match. */
    public Rerun withVerdicts(Consumer<Verdict> verdicts) {
        decider.withVerdicts(verdicts);
        return this;
    }

    /** Has the ledger run these timers, though the game reports its own. */
    public void alsoRun(Collection<LedgerTimer> timers) {
        decider.alsoRunning(timers);
    }

    public MatchState state() {
        return state;
    }

    /** Takes an absent command's number and time, so that no gap opens and later commands find the same clock. */
    public static Command standIn(String match, long seq, @Nullable Long tMicros) {
        Command advance = Commands.of(match, CommandType.advance);
        advance.setSeq(seq);
        advance.setTMicros(tMicros);
        return advance;
    }

    /** Why no ledger could have taken this command next, if there is a reason. */
    public Optional<String> obstacle(Command command) {
        if (!state.started() && command.getType() != CommandType.start) {
            return Optional.of("a match begins with its start");
        }
        if (state.started()) {
            Long seq = command.getSeq();
            if (state.ended()) {
                return Optional.of("the match had ended");
            }
            if (seq != null && seq <= state.commandSeq()) {
                return Optional.of("its seq " + seq + " was already used");
            }
            if (!command.getMatch().equals(state.match())) {
                return Optional.of("it is of another match");
            }
        }
        return CommandForm.problemOnRecord(command);
    }

    /**
     * Decides the next command, and hands over its events.
     *
     * @throws DamagedFight if the command has an {@link #obstacle}
     */
    public void decide(Command command, Consumer<Event> sink) {
        decide(command, sink, null);
    }

    /** As {@link #decide(Command, Consumer)}, and shows each execution's working. */
    public void decide(Command command, Consumer<Event> sink, @Nullable Consumer<Hit> observer) {
        obstacle(command).ifPresent(reason -> {
            throw new DamagedFight("Command %s of this fight is impossible: %s.".formatted(command.getSeq(), reason));
        });
        decideUnobstructed(command, sink, observer);
    }

    /** Decides the next command, or else gives its {@link #obstacle}. */
    public Optional<String> tryToDecide(Command command, Consumer<Event> sink) {
        Optional<String> obstacle = obstacle(command);
        if (obstacle.isEmpty()) {
            decideUnobstructed(command, sink, null);
        }
        return obstacle;
    }

    private void decideUnobstructed(Command command, Consumer<Event> sink, @Nullable Consumer<Hit> observer) {
        try {
            // One command can let very many timers run, so the check is at each event.
            Consumer<Event> metered = event -> {
                budget.check();
                sink.accept(event);
            };
            decider.decide(command, metered, observer);
        } catch (BrokenHistory | InvalidRules e) {
            throw new DamagedFight("The recorded state does not fit the rules. Run verify on this fight.", e);
        }
    }
}
