package effectledger.engine.decide;

import effectledger.engine.BrokenHistory;
import effectledger.engine.FindingKind;
import effectledger.engine.Limits;
import effectledger.engine.RefusalReason;
import effectledger.engine.Semantics;
import effectledger.engine.effects.Applications;
import effectledger.engine.effects.Deadlines;
import effectledger.engine.effects.Executions;
import effectledger.engine.effects.InstanceEndings;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.Specs;
import effectledger.engine.encoding.Micros;
import effectledger.engine.explain.HitWorking;
import effectledger.engine.journal.Journal;
import effectledger.engine.order.CommandShapes;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedMatch;
import effectledger.engine.state.PluginChanges;
import effectledger.engine.state.SemanticsDifference;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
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
    private static final double DEFAULT_TOLERANCE_SECONDS = 0.1;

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

    private @Nullable Map<String, String> installedPlugins;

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
            handleAtItsTime(command);
            noteIfCutShort();
        } else {
            start(command, semantics);
        }
        journal.close();
    }

    private void handleAtItsTime(Command command) {
        long clock = state.clockMicros();
        long t = Objects.requireNonNullElse(command.getTMicros(), clock);
        if (t - clock > Limits.LEAP_MICROS) {
            refuseAtTheClock(command, "a command may be dated a day past the clock");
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
        Deadlines deadlines = Deadlines.before(command, state, journal.nowMicros());
        reportedTimers.findOverdue(deadlines);
        owedCosts.findSkipped(deadlines);
        if (t < clock) {
            journal.raiseAlone(FindingKind.TIME_REVERSED, reversal(command, clock, t), null);
        }

        journal.beginAnswer(command);
        match.draws.serve(command.getRolls());
        try {
            handle(command);
        } catch (Refusal refusal) {
            refuse(command, refusal);
        }
        if (!state.ended()) {
            applications.followUp();
            timers.runUntil(journal.nowMicros());
        }
    }

    private void handle(Command command) {
        String gamesWord = CommandShapes.gamesWordIn(command);
        if (gamesWord != null) {
            throw new Refusal(
                    RefusalReason.NOT_RECORDED,
                    "\"" + gamesWord + "\" is for a match that starts with \"authority\": \"game\"");
        }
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
            case set, signal, sync ->
                throw new Refusal(RefusalReason.NOT_RECORDED, command.getType().name());
            case start -> throw new Refusal(RefusalReason.ALREADY_STARTED, null);
            case unknown -> throw new BrokenHistory("a command has a type that this version does not know");
        }
    }

    private void start(Command start, Semantics semantics) {
        Rules rules = match.book.model();
        Event event = journal.draft(EventType.MatchStarted);
        event.setTerms(new Terms(
                match.book.hash(),
                rules.getName(),
                rules.getVersion(),
                semantics.number(),
                match.book.plugins(),
                Objects.requireNonNullElse(start.getSeed(), 0L),
                Objects.requireNonNullElse(start.getTimers(), Driver.ledger),
                Objects.requireNonNullElse(start.getFollowUps(), Driver.ledger),
                Micros.of(Objects.requireNonNullElse(start.getTolerance(), DEFAULT_TOLERANCE_SECONDS)),
                null,
                null,
                null));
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

    private Event reversal(Command command, long clockMicros, long tMicros) {
        Event finding = journal.draft(EventType.Finding, actorOf(command));
        finding.setExpected(Micros.seconds(clockMicros));
        finding.setClaimed(Micros.seconds(tMicros));
        return finding;
    }

    private void refuseAtTheClock(Command command, String limit) {
        journal.beginAnswer(command);
        refuse(command, new Refusal(RefusalReason.LIMIT, limit));
    }

    private void refuse(Command command, Refusal refusal) {
        Event event = journal.draft(EventType.Refused, actorOf(command));
        Effect effect = command.getEffect() == null ? null : match.book.effects.find(command.getEffect());
        event.setEffect(effect == null ? command.getEffect() : effect.name);
        event.setSource(command.getSource());
        event.setAbility(command.getAbility());
        event.setReason(refusal.reason.text());
        event.setDetail(refusal.detail);
        journal.emit(event);
        UnknownNames.raiseFor(refusal, match, event.getActor());
    }

    private static @Nullable String actorOf(Command command) {
        return command.getTarget() != null ? command.getTarget() : command.getActor();
    }
}
