package effectledger.engine.decide;

import effectledger.engine.BrokenHistory;
import effectledger.engine.FindingKind;
import effectledger.engine.LedgerTimer;
import effectledger.engine.Limits;
import effectledger.engine.RefusalReason;
import effectledger.engine.Semantics;
import effectledger.engine.Verdict;
import effectledger.engine.check.Checker;
import effectledger.engine.effects.Applications;
import effectledger.engine.effects.Deadlines;
import effectledger.engine.effects.Executions;
import effectledger.engine.effects.InstanceEndings;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.OwedCosts;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.Specs;
import effectledger.engine.encoding.Micros;
import effectledger.engine.explain.HitWorking;
import effectledger.engine.journal.Journal;
import effectledger.engine.order.CommandShapes;
import effectledger.engine.recording.Recorder;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedMatch;
import effectledger.engine.state.PluginChanges;
import effectledger.engine.state.SemanticsDifference;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides one command: runs the timers due before it, hands it to the class for its type, and runs its follow-ups. The
 * contract is on its public face, {@code Decider}.
 */
public final class CommandDecider {
    private final MatchInPlay match;
    private final FoldedMatch state;
    private final Journal journal;
    private final Executions executions;
    private final Applications applications;
    private final Timers timers;
    private final ReportedTimers reportedTimers;
    private final OwedCosts owedCosts;
    private final AbilityCommands abilities;
    private final SpawnCommands spawns;
    private final ActorCommands actors;
    private final EffectCommands effects;
    private final SyncCommands syncs;
    private final Recorder recorder;

    private @Nullable Map<String, String> installedPlugins;
    private @Nullable String whyUnchecked;
    private @Nullable Checker checker;
    private @Nullable Consumer<Verdict> verdicts;

    public CommandDecider(CompiledRulebook book, FoldedMatch state, Semantics ofNewMatch) {
        this.state = state;
        match = new MatchInPlay(book, state, ofNewMatch);
        journal = match.journal;
        Specs specs = new Specs(match);
        InstanceEndings endings = new InstanceEndings(match);
        executions = new Executions(match, endings);
        applications = new Applications(match, specs, executions, endings);
        timers = new Timers(match, applications, executions, endings);
        reportedTimers = new ReportedTimers(match, specs, timers, endings);
        owedCosts = new OwedCosts(match);
        abilities = new AbilityCommands(match, specs, owedCosts);
        spawns = new SpawnCommands(match, specs, abilities);
        actors = new ActorCommands(match);
        effects = new EffectCommands(match, specs, applications, endings, reportedTimers, abilities);
        syncs = new SyncCommands(match, specs, applications, endings, spawns, abilities);
        recorder = new Recorder(match);
    }

    public void limitTo(long events) {
        journal.limitTo(events);
    }

    public void guardBy(Runnable listener) {
        if (!SemanticsDifference.BOUNDED_COMMAND.isIn(match.semantics())) {
            journal.limitTo(Limits.CAUSED_EVENTS);
        }
        journal.size.guard();
        match.heartbeat.listen(listener);
    }

    public void usePluginVersions(Map<String, String> versions) {
        installedPlugins = Map.copyOf(versions);
    }

    public void skipNextCheck(String why) {
        whyUnchecked = why;
    }

    public void alsoRun(Collection<LedgerTimer> taken) {
        timers.alsoRun(taken);
    }

    public void tellVerdictsTo(Consumer<Verdict> listener) {
        verdicts = listener;
    }

    public void decide(Command command, Consumer<Event> sink, @Nullable Consumer<HitWorking> observer) {
        if (state.ended() || (!state.started() && command.getType() != CommandType.start)) {
            throw new BrokenHistory("a command lies outside the match's start and its end");
        }
        Semantics semantics = match.semantics();
        long commandSeq = Objects.requireNonNullElse(command.getSeq(), state.commandSeq() + 1);
        executions.observeWith(observer);
        match.draws.serve(List.of());
        journal.open(command.getMatch(), commandSeq, sink);
        journal.size.beginCommand(semantics);
        if (state.started()) {
            noteGap(commandSeq);
            notePluginChange();
            noteSkippedCheck();
            handleAtItsTime(command, observer);
            noteIfCutShort();
        } else {
            start(command, semantics);
            tell(Checker.passOver(command, commandSeq, null));
        }
        whyUnchecked = null;
        journal.close();
    }

    private void handleAtItsTime(Command command, @Nullable Consumer<HitWorking> observer) {
        long clock = state.clockMicros();
        long t = Objects.requireNonNullElse(command.getTMicros(), clock);
        if (t - clock > Limits.LEAP_MICROS) {
            refuseAtTheClock(command, "a command may be dated a day past the clock");
            tell(Checker.passOver(command, state.commandSeq(), Verdict.Why.REFUSED));
            return;
        }
        if (state.recorded()) {
            record(command, clock, t, observer);
            return;
        }
        if (!timers.runUntil(Math.max(t, clock))) {
            refuseAtTheClock(
                    command,
                    SemanticsDifference.BOUNDED_COMMAND.isIn(match.semantics())
                            ? "50,000 timers, or 150,000 or 24 MiB of their events, may run before a command"
                            : "50,000 timers, or 150,000 of their events, may run before a command");
            return;
        }
        journal.advanceTo(t);
        if (match.gameReportsTimers() || state.firstDebtor() != null) {
            Deadlines deadlines = Deadlines.before(command, state, journal.nowMicros());
            reportedTimers.findOverdue(deadlines);
            owedCosts.findSkipped(deadlines);
        }
        noteIfReversed(command, clock, t);

        journal.beginAnswer(command);
        match.draws.serve(command.getRolls());
        match.shields.serve(command);
        try {
            handle(command);
        } catch (Refusal refusal) {
            refuse(command, refusal);
        }
        match.shields.drop();
        if (!state.ended()) {
            applications.followUp();
            timers.runUntil(journal.nowMicros());
        }
    }

    private void record(Command command, long clockMicros, long tMicros, @Nullable Consumer<HitWorking> observer) {
        Checker checking = checker();
        journal.advanceTo(tMicros);
        if (checking.hasRules() && whyUnchecked == null) {
            checking.findLate(Deadlines.before(command, state, journal.nowMicros()));
        }
        noteIfReversed(command, clockMicros, tMicros);
        journal.beginAnswer(command);
        if (whyUnchecked != null) {
            tell(checking.skip(command, () -> recorder.record(command)));
        } else if (checking.hasRules() || verdicts != null) {
            tell(checking.check(command, () -> recorder.record(command), observer));
        } else {
            recorder.record(command);
        }
    }

    private Checker checker() {
        if (checker == null) {
            checker = new Checker(match);
        }
        return checker;
    }

    private void tell(Verdict verdict) {
        if (verdicts != null && state.recorded()) {
            verdicts.accept(verdict);
        }
    }

    private void handle(Command command) {
        requireMeaningHere(command);
        switch (command.getType()) {
            case spawn -> spawns.spawn(command);
            case despawn -> spawns.despawn(command);
            case apply -> effects.apply(command);
            case makeSpec -> effects.makeSpec(command);
            case remove -> effects.remove(command);
            case period -> effects.period(command);
            case expire -> effects.expire(command);
            case adjust -> effects.adjust(command);
            case tag -> actors.tag(command);
            case observe -> actors.observe(command);
            case grant -> abilities.grant(command);
            case activate -> abilities.activate(command);
            case advance -> journal.emit(journal.draft(EventType.ClockAdvanced));
            case end -> journal.emit(journal.draft(EventType.MatchEnded));
            case signal -> actors.signal(command);
            case set -> syncs.set(command);
            case sync -> syncs.sync(command);
            case start -> throw new Refusal(RefusalReason.ALREADY_STARTED, null);
            case unknown -> throw new BrokenHistory("a command has a type that this version does not know");
        }
    }

    private void requireMeaningHere(Command command) {
        String later = match.has(SemanticsDifference.GAMES_WORD) ? null : CommandShapes.laterPartOf(command);
        if (later != null && command.getType() != CommandType.start) {
            throw new Refusal(
                    RefusalReason.OLD_SEMANTICS,
                    "\"" + later + "\" is for a match that started under version 2 of the semantics, or a later one");
        }
        String gamesWord = CommandShapes.gamesWordIn(command);
        if (gamesWord != null) {
            throw new Refusal(
                    RefusalReason.NOT_RECORDED,
                    "\"" + gamesWord + "\" is for a match that starts with \"authority\": \"game\"");
        }
    }

    private void start(Command start, Semantics semantics) {
        if (start.getAuthority() == Authority.game && !SemanticsDifference.GAMES_WORD.isIn(semantics)) {
            throw new IllegalArgumentException("a recorded match needs version 2 of the semantics");
        }
        Event event = journal.draft(EventType.MatchStarted);
        event.setTerms(MatchTerms.of(start, match.book, semantics));
        journal.advanceTo(Objects.requireNonNullElse(start.getTMicros(), 0L));
        journal.beginAnswer(start);
        journal.emit(event);
    }

    /** The gap is read off the numbers, so re-running the commands that the events carry finds it again. */
    private void noteGap(long commandSeq) {
        long awaited = state.commandSeq() + 1;
        if (commandSeq > awaited) {
            Event finding = journal.draft(EventType.Finding);
            finding.setExpected((double) awaited);
            finding.setClaimed((double) commandSeq);
            journal.raiseAlone(FindingKind.GAP, finding, null);
        }
    }

    private void noteIfCutShort() {
        if (journal.size.cutShort()) {
            Event event = journal.draft(EventType.Refused);
            event.setReason(RefusalReason.LIMIT.text());
            event.setDetail("a command may cause 250,000 events, or 32 MiB of them; the rest was dropped");
            journal.begin(null);
            journal.emit(event);
        }
    }

    private void notePluginChange() {
        Map<String, String> installed = installedPlugins;
        installedPlugins = null;
        if (installed != null && !installed.equals(state.terms().getPlugins())) {
            Event finding = journal.draft(EventType.Finding);
            finding.setDetail(PluginChanges.describe(state.terms().getPlugins(), installed));
            finding.setTerms(PluginChanges.applied(state.terms(), installed));
            journal.raiseAlone(FindingKind.PLUGIN_CHANGED, finding, null);
        }
    }

    private void noteSkippedCheck() {
        if (whyUnchecked != null && state.recorded()) {
            Event finding = journal.draft(EventType.Finding);
            finding.setDetail(whyUnchecked);
            journal.raiseAlone(FindingKind.CHECK_FAILED, finding, null);
        }
    }

    private void noteIfReversed(Command command, long clockMicros, long tMicros) {
        if (tMicros < clockMicros) {
            Event finding = journal.draft(EventType.Finding, Refusal.actorOf(command));
            finding.setExpected(Micros.seconds(clockMicros));
            finding.setClaimed(Micros.seconds(tMicros));
            journal.raiseAlone(FindingKind.TIME_REVERSED, finding, null);
        }
    }

    private void refuseAtTheClock(Command command, String limit) {
        Refusal refusal = new Refusal(RefusalReason.LIMIT, limit);
        journal.beginAnswer(command);
        if (state.recorded()) {
            recorder.refuse(command, refusal);
        } else {
            refuse(command, refusal);
        }
    }

    private void refuse(Command command, Refusal refusal) {
        Event event = refusal.answerTo(command, journal);
        Effect effect = command.getEffect() == null ? null : match.book.effects.find(command.getEffect());
        if (effect != null) {
            event.setEffect(effect.name);
        }
        journal.emit(event);
        UnknownNames.raiseFor(refusal, match, event.getActor());
    }
}
