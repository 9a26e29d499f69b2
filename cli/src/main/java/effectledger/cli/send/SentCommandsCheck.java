package effectledger.cli.send;

import effectledger.cli.remote.RemoteMatch;
import effectledger.cli.remote.Server;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.engine.encoding.Commitments;
import effectledger.formats.json.CommandJson;
import effectledger.formats.source.Wording;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.schemas.Command;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the files' commands with those that a match holds. The ledger ignores a {@code seq} that it has used, so
 * without this, other commands sent under an old id would seem to have been taken.
 */
record SentCommandsCheck(CommandFiles files, Server server) {
    /** Fails, showing the first difference, unless each match holds just the files' commands within their range. */
    void requireSame(Collection<MatchDigest> digests) {
        List<MatchDigest> differing = new ArrayList<>();
        Progress.forEach(files.terminal(), "Comparing", digests, digest -> {
            if (differing.isEmpty() && differs(digest)) {
                differing.add(digest);
            }
        });
        differing.forEach(this::failAtFirstDifference);
    }

    private boolean differs(MatchDigest digest) {
        return digest.commands() > 0
                && !new RemoteMatch(server, digest.match())
                        .digest(rangeOf(digest))
                        .equals(digest.sha256());
    }

    private void failAtFirstDifference(MatchDigest digest) {
        RemoteMatch match = new RemoteMatch(server, digest.match());
        AtomicBoolean erased = new AtomicBoolean();
        try (Stream<Document<Command>> lines = match.ask(Question.COMMANDS, rangeOf(digest), Command.class)) {
            Iterator<Command> held = lines.map(Document::value).iterator();
            MatchDigest.of(files, "Comparing", id -> id.equals(match.id()) ? digest.lastSeq() : -1, inFile -> {
                Command inLedger = held.hasNext() ? held.next() : null;
                if (inLedger == null || !isSame(inFile, inLedger)) {
                    throw otherCommands(digest, difference(inFile, inLedger));
                }
                erased.compareAndSet(false, inLedger.getCommitment() != null);
            });
            // Erasing a player is all that can make the digests of the same commands differ.
            if (held.hasNext() || !erased.get()) {
                throw otherCommands(digest, "");
            }
        }
    }

    private static boolean isSame(Command inFile, Command inLedger) {
        return inLedger.getCommitment() != null
                ? Commitments.canErase(inFile) && Commitments.erased(inFile).equals(inLedger)
                : Command.newBuilder(inFile).setSalt(inLedger.getSalt()).build().equals(inLedger);
    }

    private static Parameters rangeOf(MatchDigest digest) {
        return Parameters.none().with("from-seq", digest.firstSeq()).with("to-seq", digest.lastSeq());
    }

    private static Failure otherCommands(MatchDigest digest, String detail) {
        return Failure.checkFailed(digest.place().file() + ": match " + Wording.quote(digest.match())
                + " already holds other commands than this file's. Send them under a new match id." + detail);
    }

    private static String difference(Command inFile, @Nullable Command inLedger) {
        long seq = Math.min(seqOf(inFile), seqOf(inLedger));
        return "\nThe first difference is at seq " + seq + ":\n  ledger: " + at(seq, inLedger) + "\n  file:   "
                + at(seq, inFile);
    }

    private static String at(long seq, @Nullable Command command) {
        return command != null && seqOf(command) == seq ? CommandJson.text(command) : "none";
    }

    private static long seqOf(@Nullable Command command) {
        return command == null ? Long.MAX_VALUE : Objects.requireNonNullElse(command.getSeq(), Long.MAX_VALUE);
    }
}
