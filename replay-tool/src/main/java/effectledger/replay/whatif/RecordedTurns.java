package effectledger.replay.whatif;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Limits;
import effectledger.engine.Redecider;
import effectledger.engine.Redecider.Redecision;
import effectledger.engine.RefusalReason;
import effectledger.engine.order.Nonces;
import effectledger.replay.BadQuestion;
import effectledger.replay.Rerun;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * In a recorded match the commands carry their results, so the changed run records other ones: those that the game
 * would have sent. It may have more of them, such as the ticks of an effect that now lasts longer.
 */
final class RecordedTurns implements Turns {
    private record Handle(String actor, String handle) {}

    private final WhatIfRun before;
    private final WhatIfRun after;
    private final GameReports reports;
    private final Redecider redecider;
    /** Where an application joined another instance than it did in the game. */
    private final Map<Handle, String> handles = new HashMap<>();
    /** By {@code seq}: an {@code activate} is judged at its first payment, which a game may report before it. */
    private final Map<Long, Optional<RefusalReason>> judged = new HashMap<>();

    private long addedCommands;
    private long decidedAgain;
    private long carriedOver;

    RecordedTurns(WhatIfRun before, WhatIfRun after, GameReports reports, Redecider redecider) {
        this.before = before;
        this.after = after;
        this.reports = reports;
        this.redecider = redecider;
    }

    @Override
    public void take(Command sent, long seq, boolean leftOut, Collection<Event> upcoming) {
        Command command = numbered(sent, seq);
        before.decide(command);
        runTimers(before.state.clockMicros());
        RefusalReason refusal = judgeActivation(command, seq, leftOut, upcoming);
        boolean happens = !leftOut && refusal == null && !reports.isVoid(command);
        Redecision redecision = redecider.redecide(command, happens ? withOwnHandle(command) : null);
        count(command, redecision.basis());

        List<Command> commands = redecision.commands();
        if (commands.isEmpty()) {
            after.decide(Rerun.standIn(command.getMatch(), seq + addedCommands, before.state.clockMicros()));
            RefusalReason reason = refusal != null ? refusal : redecision.refusal();
            if (reason != null) {
                after.refuse(command, reason);
            }
            return;
        }
        noteHandle(command, commands.get(0));
        after.decide(numbered(commands.get(0), seq + addedCommands));
        commands.subList(1, commands.size()).forEach(this::add);
    }

    @Override
    public Coverage coverage() {
        return Coverage.of(decidedAgain, carriedOver);
    }

    private void runTimers(long untilMicros) {
        for (int ran = 0; ran < Limits.TIMERS; ran++) {
            List<Command> commands = redecider.runTimer(reports.timers.taken(), untilMicros);
            if (commands.isEmpty()) {
                return;
            }
            commands.forEach(this::add);
        }
        throw new BadQuestion(
                "With this change, more than 50,000 ticks fall between two commands. Try a longer period.");
    }

    private void add(Command command) {
        addedCommands++;
        after.decideUnasked(numbered(command, after.state.commandSeq() + 1));
    }

    /** Why the command is an {@code activate} that could not have been used, if it is. */
    private @Nullable RefusalReason judgeActivation(
            Command command, long seq, boolean leftOut, Collection<Event> upcoming) {
        if (command.getType() == CommandType.activate) {
            RefusalReason refusal =
                    judged.containsKey(seq) ? judged.remove(seq).orElse(null) : redecider.refusalOf(command);
            reports.uses.note(command, leftOut || refusal != null);
            return leftOut ? null : refusal;
        }
        if (command.getType() == CommandType.apply) {
            upcoming.stream()
                    .takeWhile(event -> event.getTMicros() == before.state.clockMicros())
                    .filter(event -> event.getCommand() != null && reports.uses.paysFor(command, event.getCommand()))
                    .findFirst()
                    .ifPresent(event -> judged.computeIfAbsent(event.getCommandSeq(), absent -> judgeEarly(event)));
        }
        return null;
    }

    private Optional<RefusalReason> judgeEarly(Event upcoming) {
        Command activate = requireNonNull(upcoming.getCommand());
        RefusalReason refusal = redecider.refusalOf(activate);
        reports.uses.note(activate, refusal != null);
        return Optional.ofNullable(refusal);
    }

    private void count(Command command, Redecision.Basis basis) {
        decidedAgain += basis == Redecision.Basis.RULES ? 1 : 0;
        boolean carried = basis == Redecision.Basis.GAME || basis == Redecision.Basis.UNKNOWN_DRAWS;
        carriedOver += carried ? 1 : 0;
        if (basis == Redecision.Basis.UNKNOWN_DRAWS) {
            reports.noteUnknownDraws(requireNonNull(before.answer().getEffect()));
        }
        if (command.getType() == CommandType.period && carried) {
            reports.timers.leaveTicksToGame(before.answer().getEffect());
        }
    }

    private Command withOwnHandle(Command command) {
        Handle handle = handleOf(command);
        String own = handle == null ? null : handles.get(handle);
        if (own == null) {
            return command;
        }
        Command tried = Nonces.copy(command, null);
        tried.setHandle(own);
        return tried;
    }

    private void noteHandle(Command reported, Command changed) {
        Handle handle = handleOf(reported);
        if (handle != null && reported.getType() == CommandType.apply) {
            handles.compute(
                    handle, (key, old) -> key.handle().equals(changed.getHandle()) ? null : changed.getHandle());
        }
    }

    private static @Nullable Handle handleOf(Command command) {
        String actor = command.getTarget();
        String handle = command.getHandle();
        return actor == null || handle == null ? null : new Handle(actor, handle);
    }

    /** Both runs get it in one form, so that their hashes differ only where what happens does. */
    private static Command numbered(Command command, long seq) {
        Command numbered = Nonces.copy(command, null);
        numbered.setSeq(seq);
        numbered.setIfLastSeq(null);
        return numbered;
    }
}
