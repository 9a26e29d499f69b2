package effectledger.replay.explain;

import effectledger.engine.InvalidRules;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.Verdict;
import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.replay.Rerun;
import effectledger.replay.RerunRules;
import effectledger.replay.explain.HitExplanation.Working;
import effectledger.replay.state.Moment;
import effectledger.replay.state.States;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One command of a recorded match, held against rules again. Its events may be numbered otherwise than the record's.
 *
 * @param after the state that it leaves, with what checking remembers under these rules
 */
record Recheck(Rulebook book, MatchState after, Verdict verdict, List<Working> hits, List<Event> findings) {

    /** Why the match's own rules can show no working here, if it has some and they cannot. */
    static Optional<String> obstacle(Fight fight, Terms terms, Plugins plugins) {
        List<String> changes = RerunRules.pluginChanges(RerunRules.cached(fight.rules(), terms, plugins), terms);
        return Rerun.unknownSemantics(terms)
                .or(() -> changes.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", changes)))
                .map(reason -> "The rules' working is not shown. " + reason);
    }

    /** Under the match's own rules. The record holds what checking remembered, so this begins at a checkpoint. */
    static Recheck underOwnRules(Fight fight, Plugins plugins, Terms terms, RecordedCommand recorded) {
        Rulebook book = RerunRules.cached(fight.rules(), terms, plugins);
        MatchState before = States.at(fight, Moment.atSeq(recorded.restSeq()));
        Rerun rerun = new Rerun(book, terms, before, fight.budget());
        recorded.circumstances().forEach(rerun::noteRecorded);
        return of(book, rerun, recorded);
    }

    /**
     * Under other rules. What checking remembers depends on them, so this begins at the match's start.
     *
     * @throws BadQuestion if they cannot be run
     */
    static Recheck under(Rules rules, Fight fight, Plugins plugins, Terms terms, RecordedCommand recorded) {
        Rulebook book = runnable(rules, plugins);
        Rerun rerun = new Rerun(book, terms, new MatchState(), fight.budget());
        try (Stream<Event> events = fight.events(1)) {
            events.limit(recorded.restSeq())
                    .map(Event::getCommand)
                    .filter(Objects::nonNull)
                    .forEachOrdered(command -> rerun.decide(command, event -> {}));
        }
        return of(book, rerun, recorded);
    }

    /** The rules' name and version. */
    String rules() {
        Rules model = book.model();
        return model.getName() + (model.getVersion() == null ? "" : " " + model.getVersion());
    }

    private static Recheck of(Rulebook book, Rerun rerun, RecordedCommand recorded) {
        List<Verdict> verdicts = new ArrayList<>();
        List<Working> hits = new ArrayList<>();
        List<Event> events = new ArrayList<>();
        rerun.withVerdicts(verdicts::add).decide(recorded.command(), events::add, hit -> hits.add(Working.of(hit)));
        // What comes before the answer is about the clock or the stream, and not about this command.
        List<Event> findings = events.stream()
                .dropWhile(event -> event.getCommand() == null)
                .filter(event -> event.getType() == EventType.Finding)
                .toList();
        return new Recheck(book, rerun.state(), verdicts.get(0), hits, findings);
    }

    private static Rulebook runnable(Rules rules, Plugins plugins) {
        Rulebook book;
        try {
            book = Rulebook.compile(rules, plugins);
        } catch (InvalidRules e) {
            throw new BadQuestion("The rules are not valid: " + e.getMessage());
        }
        if (!book.missingPlugins().isEmpty()) {
            throw new BadQuestion("The working needs the plug-ins that the rules name. Put these on the class path: "
                    + String.join(", ", book.missingPlugins()) + ".");
        }
        return book;
    }
}
