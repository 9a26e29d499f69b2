package effectledger.cli.send;

import effectledger.cli.remote.CommandBatches;
import effectledger.cli.remote.RemoteMatch;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Terminal;
import effectledger.engine.Commands;
import effectledger.formats.source.Wording;
import effectledger.replay.answers.Overview;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.server.backend.RejectRow;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Ends a match for a game that cannot, with an {@code end} that gives up its gaps. */
public record MatchEnding(RemoteMatch match, Terminal terminal) {
    /** A status is a moment old, so the first end may be outdated although the game is dead. */
    private static final int TRIES = 3;

    private static final Set<String> OVERTAKEN = Set.of("outdated", "sealed");

    /** Returns once the match reads as ended. */
    public void make() {
        Overview status = status();
        if (Overview.CUT_SHORT.equals(status.archived())) {
            throw Failure.checkFailed("match " + Wording.quote(match.id())
                    + " was cut short by a rebuild from the archive. It is sealed, and takes no end.");
        }
        if (RemoteMatch.hasEnded(status)) {
            terminal.note("Match " + Wording.quote(match.id()) + " had already ended. Nothing was sent.");
        }
        for (int tries = 0; !RemoteMatch.hasEnded(status); tries++) {
            if (tries == TRIES) {
                throw Failure.checkFailed("match " + Wording.quote(match.id())
                        + " is still getting commands, so it was not ended. Stop its game first.");
            }
            long highestSeq = highestSeq(status);
            send(highestSeq);
            status = await(later -> RemoteMatch.hasEnded(later) || highestSeq(later) > highestSeq);
        }
    }

    private void send(long ifLastSeq) {
        Command end = Commands.of(match.id(), CommandType.end);
        end.setIfLastSeq(ifLastSeq);
        CommandBatches batches = new CommandBatches(match.server());
        batches.add(end);
        batches.flush();
        new ReadBack(match.server(), batches, terminal).awaitDealtWith();
        for (RejectRow reject : batches.firstRejects(1)) {
            if (!OVERTAKEN.contains(reject.reason())) {
                throw Failure.checkFailed(
                        "match " + Wording.quote(match.id()) + " rejected the end: " + reject.detail());
            }
        }
    }

    private Overview await(Predicate<Overview> wanted) {
        ProgressWait progressWait = new ProgressWait();
        Overview status = status();
        for (; !wanted.test(status); status = status()) {
            if (progressWait.isStuckAt(status.seq(), match.server().patience())) {
                throw Failure.unreachable("Kafka has the end, but the match has not moved for "
                        + match.server().patience().toSeconds() + " s. Running this again is harmless.");
            }
            progressWait.pauseAt(status.seq());
        }
        return status;
    }

    private Overview status() {
        return match.status()
                .orElseThrow(() -> Failure.badInput(
                        "there is no match " + Wording.quote(match.id()) + ". \"ledger matches\" lists them."));
    }

    /** An unknown one becomes known when the match rejects an end. */
    private static long highestSeq(Overview status) {
        return Objects.requireNonNullElse(status.highestSeq(), status.commandSeq());
    }
}
