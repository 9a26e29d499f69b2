package effectledger.cli.send;

import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Terminal;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.source.Place;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Files of commands, streamed as if they were one.
 *
 * @param rulesHash the rules of the {@code start} that is supplied for a match with none; null to supply nothing
 */
public record CommandFiles(List<Path> files, @Nullable String rulesHash, Terminal terminal) {
    /** Hands over each command and where it stands, showing the progress of {@code task}. Each file must hold one. */
    public void forEach(String task, BiConsumer<Command, Place> action) {
        Set<String> begun = new HashSet<>();
        long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
        try (Progress progress = Progress.ofBytes(terminal, task, bytes)) {
            long bytesBefore = 0;
            for (Path file : files) {
                try (CommandReader reader = CommandReader.open(file, rulesHash)) {
                    for (Command command = reader.next(); command != null; command = reader.next()) {
                        // A match that goes on in a later file already has its start.
                        if (begun.add(command.getMatch()) || !isSuppliedStart(command)) {
                            action.accept(command, reader.place());
                        }
                        progress.stepTo(bytesBefore + reader.bytesRead());
                    }
                    bytesBefore += reader.bytesRead();
                }
            }
        }
    }

    boolean isSuppliedStart(Command command) {
        return command.getType() == CommandType.start
                && Long.valueOf(0).equals(command.getSeq())
                && rulesHash != null
                && rulesHash.equals(command.getRules());
    }
}
