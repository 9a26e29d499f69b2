package effectledger.replay.verify;

import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.Budget;
import effectledger.replay.DamagedFight;
import effectledger.replay.Difference;
import effectledger.replay.Folds;
import effectledger.replay.Rerun;
import effectledger.replay.RerunRules;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pass over a record. It runs the commands again for as long as they give its events; the chain it checks to the end. */
final class VerificationPass {
    private final RecordedEvents recorded;
    private final List<DerivedCopy> copies;
    private final Budget budget;
    private final MatchState state = new MatchState();
    private boolean pluginsChanged;

    /** How this program differs from the one that decided the match. */
    final List<String> engineChanges = new ArrayList<>();

    final List<Fault> copyFaults = new ArrayList<>();
    boolean rerunnable = true;

    /** Where the record parts from its rules or commands. */
    @Nullable
    Fault departure;

    VerificationPass(RecordedEvents recorded, List<DerivedCopy> copies, Budget budget) {
        this.recorded = recorded;
        this.budget = budget;
        this.copies = new ArrayList<>(copies);
    }

    void run(String match, Rules rules, Plugins plugins) {
        Optional<Rerun> rerun = start(match, rules, plugins);
        while (sound() && recorded.hasNext()) {
            rerun.ifPresentOrElse(this::rerunCommand, () -> fold(recorded.take()));
        }
        ask(copy -> copy.atEnd(state));
        while (recorded.hasNext()) {
            recorded.take();
        }
    }

    private Optional<Rerun> start(String match, Rules rules, Plugins plugins) {
        Event first = recorded.hasNext() ? recorded.take() : null;
        Terms terms = first == null ? null : first.getTerms();
        Command command = first == null ? null : first.getCommand();
        if (first == null
                || terms == null
                || command == null
                || !first.getMatch().equals(match)) {
            depart(1, "Event 1 is not the start of the match " + match + ".");
            return Optional.empty();
        }
        Rulebook book;
        try {
            book = RerunRules.pinned(rules, terms, plugins);
        } catch (DamagedFight e) {
            departure = Fault.of(Fault.RULES, 1L, Objects.toString(e.getMessage()));
            return Optional.empty();
        }
        engineChanges.addAll(RerunRules.pluginChanges(book, terms));
        Optional<String> unknown = Rerun.unknownSemantics(terms);
        unknown.ifPresent(engineChanges::add);
        rerunnable = unknown.isEmpty() && RerunRules.absentPlugins(book, terms).isEmpty();
        if (rerunnable) {
            rerunStart(new Rerun(book, terms, new MatchState(), budget), command, first, terms);
        }
        // The re-run goes on from the recorded start, so that another version of a plug-in alone does not change every
        // hash.
        fold(first);
        return rerunnable && sound() ? Optional.of(new Rerun(book, terms, state, budget)) : Optional.empty();
    }

    private void rerunStart(Rerun scratch, Command command, Event first, Terms terms) {
        List<Event> events = new ArrayList<>();
        if (!decided(scratch, command, 1, events::add)) {
            return;
        }
        Event again = events.get(0);
        Terms now = Objects.requireNonNull(again.getTerms());
        Map<String, String> versionsThen = new HashMap<>(terms.getPlugins());
        versionsThen.keySet().retainAll(now.getPlugins().keySet());
        now.setPlugins(versionsThen);
        again.setHash(first.getHash());
        compare(again, first);
    }

    private void rerunCommand(Rerun rerun) {
        Optional<Command> command = recorded.nextCommand();
        recorded.circumstancesAhead().forEach(circumstance -> repeat(rerun, circumstance));
        long dueSeq = state.commandSeq() + 1;
        boolean skipsAhead =
                command.map(Command::getSeq).filter(seq -> seq > dueSeq).isPresent();
        if (command.isEmpty() || (skipsAhead && recorded.nextCommandSeq() == dueSeq)) {
            findMissingCommand(rerun, dueSeq);
        } else if (decided(rerun, command.get(), recorded.commandPlace(), this::expect)) {
            ask(copy -> copy.atRest(state));
        }
    }

    private void repeat(Rerun rerun, Event circumstance) {
        rerun.noteRecorded(circumstance);
        if (Rerun.isPluginChange(circumstance) && !pluginsChanged) {
            pluginsChanged = true;
            engineChanges.add(
                    "The plug-ins changed under the match, first at event %d: %s. All of it is run again with the versions here."
                            .formatted(circumstance.getSeq(), circumstance.getDetail()));
        }
    }

    /** The timers that ran before a dropped command are still right, so its place is the first event that is no timer's. */
    private void findMissingCommand(Rerun rerun, long commandSeq) {
        long seq = recorded.taken + 1;
        Command standIn = Rerun.standIn(state.match(), commandSeq, recorded.lastTimeOf(commandSeq));
        if (rerun.obstacle(standIn).isEmpty()) {
            rerun.decide(standIn, this::expect);
            seq = departure == null ? seq : Objects.requireNonNullElse(departure.seq(), seq);
        }
        depart(seq, "Event %d should carry command %d, which no event does.".formatted(seq, commandSeq));
    }

    private boolean decided(Rerun rerun, Command command, long seq, Consumer<Event> sink) {
        Optional<String> obstacle = rerun.tryToDecide(command, sink);
        obstacle.ifPresent(why -> depart(seq, "Event %d carries an impossible command: %s.".formatted(seq, why)));
        return obstacle.isEmpty();
    }

    private void expect(Event due) {
        if (!sound()) {
            return;
        }
        if (!recorded.hasNext()) {
            depart(due.getSeq(), "Event %d (%s) is missing at the end.".formatted(due.getSeq(), due.getType()));
            return;
        }
        Event found = recorded.take();
        if (recorded.broken != null || !due.getHash().equals(found.getHash())) {
            compare(due, found);
        }
        ask(copy -> copy.afterEvent(found));
    }

    private void compare(Event due, Event found) {
        long seq = due.getSeq();
        if ("gap".equals(due.getKind()) && !"gap".equals(found.getKind())) {
            depart(seq, "A command is missing at event %d, and no finding records a gap there.".formatted(seq));
            return;
        }
        String actor = found.getActor() == null ? due.getActor() : found.getActor();
        String subject = "Event %d is not what its command gives".formatted(seq);
        departure = Difference.betweenEvents(due, found)
                .map(difference -> Fault.of(Fault.RERUN, seq, actor, subject, difference))
                .orElse(null);
    }

    private void fold(Event event) {
        if (!sound()) {
            return;
        }
        try {
            Folds.fold(state, event);
        } catch (DamagedFight misfit) {
            depart(recorded.taken, "Event " + recorded.taken + " does not fit the events before it.");
        }
        ask(copy -> copy.afterEvent(event));
        if (event.getLastOfCommand()) {
            ask(copy -> copy.atRest(state));
        }
    }

    private void ask(Function<DerivedCopy, Optional<Fault>> question) {
        for (Iterator<DerivedCopy> asked = copies.iterator(); sound() && asked.hasNext(); ) {
            Optional<Fault> fault = question.apply(asked.next());
            if (fault.isPresent()) {
                copyFaults.add(fault.get());
                asked.remove();
            }
        }
    }

    private void depart(long seq, String message) {
        departure = Fault.of(Fault.RERUN, seq, message);
    }

    private boolean sound() {
        return departure == null && recorded.broken == null;
    }
}
