package effectledger.formats.commands;

import effectledger.engine.Commands;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Wording;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** What a file of commands may leave out: {@code match}, {@code seq} and the {@code start}. */
final class FileDefaults {
    private static final class Progress {
        private long commands;
        private @Nullable Place startSuppliedAt;
    }

    private final String match;
    private final @Nullable String rulesHash;
    private final Map<String, Progress> matches = new HashMap<>();

    FileDefaults(String fileName, @Nullable String rulesHash) {
        this.match = FilenameUtils.getBaseName(fileName);
        this.rulesHash = rulesHash;
    }

    /** Completes a command just read, and returns the {@code start} that must go before it, if one must. */
    @Nullable
    Command fillIn(Command command, Place place) {
        if (command.getMatch().isEmpty()) {
            command.setMatch(match);
        }
        Progress progress = matches.computeIfAbsent(command.getMatch(), id -> new Progress());
        progress.commands++;
        if (command.getSeq() == null && command.getIfLastSeq() == null) {
            command.setSeq(progress.commands);
        }
        if (command.getType() == CommandType.start) {
            completeStart(command, progress, place);
        } else if (progress.commands == 1 && rulesHash != null) {
            progress.startSuppliedAt = place;
            Command start = Commands.of(command.getMatch(), CommandType.start);
            start.setSeq(0L);
            start.setTMicros(0L);
            start.setRules(rulesHash);
            return start;
        }
        return null;
    }

    private void completeStart(Command start, Progress progress, Place place) {
        if (progress.startSuppliedAt != null) {
            throw new BadInput(
                    place,
                    "the start of match " + Wording.quote(start.getMatch())
                            + " must be its first command. Move it above line " + progress.startSuppliedAt.line()
                            + ".");
        }
        if (start.getRules() == null) {
            start.setRules(rulesHash);
        }
    }
}
