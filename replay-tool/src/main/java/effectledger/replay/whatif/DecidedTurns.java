package effectledger.replay.whatif;

import effectledger.replay.Rerun;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** In a match that the ledger decides, both runs get the same commands, but for the game's reports of what no longer happens. */
final class DecidedTurns implements Turns {
    private final WhatIfRun before;
    private final WhatIfRun after;
    private final GameReports reports;

    DecidedTurns(WhatIfRun before, WhatIfRun after, GameReports reports) {
        this.before = before;
        this.after = after;
        this.reports = reports;
        after.alsoRun(reports.timers.taken());
    }

    @Override
    public void take(Command command, long seq, boolean leftOut, Collection<Event> upcoming) {
        before.decide(command);
        after.decide(
                leftOut || reports.isVoid(command)
                        ? Rerun.standIn(command.getMatch(), seq, command.getTMicros())
                        : reports.timers.withPatchedDuration(command));
        if (command.getType() == CommandType.activate) {
            reports.uses.note(command, before.refusal == null && (leftOut || after.refusal != null));
        }
    }

    @Override
    public @Nullable Coverage coverage() {
        return null;
    }
}
