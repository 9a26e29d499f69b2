package effectledger.testkit.recorded;

import effectledger.engine.Conventions;
import effectledger.engine.MatchState;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes the events of a decided match in order, and says of each what a game would. A game says nothing of what it
 * refused, and reports each tick, expiry and follow-up by itself.
 */
public final class GameReport implements Consumer<Event> {
    /** A command, and the events that it tells of. */
    public record Told(Command command, List<Event> events) {}

    private final MatchState state = new MatchState();
    private final EventCommands commands;
    private final Consumer<Told> sink;
    private final List<Told> held = new ArrayList<>();
    private @Nullable Told execution;
    /** The {@code set} commands that a further recalculation would outdate. */
    private final List<Command> followers = new ArrayList<>();

    private long seq;

    /** @param deaths whether the game signals deaths, or leaves the ledger to see them */
    public GameReport(Rules rules, Driver deaths, Consumer<Told> sink) {
        this.commands = new EventCommands(rules, state, deaths);
        this.sink = sink;
    }

    public static List<Told> of(Rules rules, Driver deaths, List<Event> events) {
        List<Told> told = new ArrayList<>();
        events.forEach(new GameReport(rules, deaths, told::add));
        return told;
    }

    @Override
    public void accept(Event event) {
        state.fold(event);
        Command command = commands.of(event);
        if (event.getType() == EventType.Written && execution != null) {
            join(event, execution);
        } else if (command != null) {
            hold(event, command);
        }
        if (event.getLastOfCommand()) {
            release();
        }
    }

    private void hold(Event event, Command command) {
        if (Conventions.isExecution(event)) {
            release();
        }
        if (followsTags(event) && !held.isEmpty()) {
            // The ledger works values out once the tags have settled, so it never had those in between.
            held.get(held.size() - 1).command().setChanges(null);
        }
        if (event.getType() == EventType.Recalculated) {
            // An execution is reported whole, so what followed its earlier writes is out of date by then.
            followers.forEach(earlier -> ExecutionResults.update(event, earlier));
            followers.add(command);
        } else if (event.getType() != EventType.Signal) {
            followers.clear();
        }
        Told told = new Told(command, new ArrayList<>(List.of(event)));
        held.add(told);
        if (Conventions.isExecution(event)) {
            execution = told;
            ExecutionResults.add(event, command);
        }
    }

    /** A game reports an execution whole, so what came between its writes follows it, and must not undo them. */
    private void join(Event written, Told execution) {
        execution.events().add(written);
        followers.clear();
        held.stream()
                .map(Told::command)
                .filter(between -> between.getType() == CommandType.set)
                .forEach(followers::add);
        ExecutionResults.add(written, execution.command());
        held.subList(1, held.size()).forEach(between -> ExecutionResults.update(written, between.command()));
    }

    private static boolean followsTags(Event event) {
        return event.getType() == EventType.EffectInhibited
                || event.getType() == EventType.EffectResumed
                || (event.getType() == EventType.EffectRemoved && "tags".equals(event.getReason()));
    }

    private void release() {
        for (Told told : held) {
            Command command = told.command();
            if (command.getType() != CommandType.set || !List.of().equals(command.getChanges())) {
                command.setSeq(++seq);
                sink.accept(told);
            }
        }
        held.clear();
        followers.clear();
        execution = null;
    }
}
