package effectledger.cli.send;

import effectledger.cli.Failure;
import effectledger.cli.print.Doc;
import effectledger.cli.remote.Match;
import effectledger.formats.json.CommandJson;
import effectledger.formats.source.Wording;
import effectledger.schemas.Command;
import effectledger.server.answers.Parameters;
import effectledger.server.answers.Question;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the files' commands with those that a match holds. The ledger ignores a {@code seq} that it has used, so
 * without this, other commands sent under an old id would seem to have been taken.
 */
final class Comparison {
    private Comparison() {}

    /** Fails, showing the first difference, unless the match holds just the manifest's commands within its range. */
    static void requireSame(CommandFiles files, Manifest manifest, Match match) {
        if (manifest.commands() == 0) {
            return;
        }
        Parameters range = Parameters.none()
                .with("from-seq", Long.toString(manifest.firstSeq()))
                .with("to-seq", Long.toString(manifest.lastSeq()));
        try (Stream<String> digest = match.ask(Question.DIGEST, range)) {
            if (digest.anyMatch(line -> Doc.parse(line).text("sha256").equals(manifest.sha256()))) {
                return;
            }
        }
        try (Stream<String> lines = match.ask(Question.COMMANDS, range)) {
            Iterator<Command> held = lines.map(CommandJson::parse).iterator();
            Manifest.of(files, "Comparing", id -> id.equals(match.id()) ? manifest.lastSeq() : -1, inFile -> {
                Command inLedger = held.hasNext() ? held.next() : null;
                if (!inFile.equals(inLedger)) {
                    throw otherCommands(manifest, difference(inFile, inLedger));
                }
            });
        }
        throw otherCommands(manifest, "");
    }

    private static Failure otherCommands(Manifest manifest, String detail) {
        return Failure.checkFailed(manifest.place().file() + ": match " + Wording.quote(manifest.match())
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
