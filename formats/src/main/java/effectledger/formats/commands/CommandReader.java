package effectledger.formats.commands;

import effectledger.formats.json.CommandJson;
import effectledger.formats.json.CommandParser;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.TextFile;
import effectledger.schemas.Command;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams well-formed commands from JSON Lines or a JSON array, in the order of the text. Memory does not grow with
 * its length. Every failure is a {@link BadInput} that names the line; the commands before it have been handed out.
 */
public final class CommandReader implements AutoCloseable {
    private final BoundedInputStream bytes;
    private final CommandParser parser;
    private final @Nullable FileDefaults defaults;
    private @Nullable Command afterSuppliedStart;

    private CommandReader(InputStream in, String name, @Nullable FileDefaults defaults) {
        try {
            this.bytes = BoundedInputStream.builder().setInputStream(in).get();
            Reader text = TextFile.open(bytes);
            this.parser = new CommandParser(text, line -> new Place(name, line));
        } catch (IOException e) {
            IOUtils.closeQuietly(in);
            throw TextFile.unreadable(name, e);
        }
        this.defaults = defaults;
    }

    /**
     * Reads a file. {@code match} defaults to its name and {@code seq} to the position among that match's commands.
     *
     * @param rulesHash the rules of a match that does not begin with a {@code start}, which is then supplied with
     *     {@code seq} 0, and of a {@code start} that names none; null to supply nothing
     */
    public static CommandReader open(Path file, @Nullable String rulesHash) {
        try {
            return open(Files.newInputStream(file), file.toString(), rulesHash);
        } catch (IOException e) {
            throw TextFile.unreadable(file.toString(), e);
        }
    }

    /** The same for a stream that stands for a file of this name, such as standard input. */
    public static CommandReader open(InputStream in, String fileName, @Nullable String rulesHash) {
        return new CommandReader(in, fileName, new FileDefaults(fileName, rulesHash));
    }

    /** Reads a request's body, where nothing has a default. Messages call it {@code name}. */
    public static CommandReader withoutDefaults(InputStream in, String name) {
        return new CommandReader(in, name, null);
    }

    /** All of a file that is known to be small. */
    public static List<Command> readAll(Path file, @Nullable String rulesHash) {
        try (CommandReader reader = open(file, rulesHash)) {
            List<Command> commands = new ArrayList<>();
            reader.forEach(commands::add);
            return commands;
        }
    }

    /** The next command, or null at the end. */
    public @Nullable Command next() {
        Command held = afterSuppliedStart;
        if (held != null) {
            afterSuppliedStart = null;
            return held;
        }
        Command command = parser.next();
        if (command == null) {
            if (defaults != null && place().line() == 0) {
                throw new BadInput(place(), "the file holds no commands. Write one JSON object a line.");
            }
            return null;
        }
        Command start = defaults == null ? null : defaults.fillIn(command, place());
        CommandJson.wellFormed(command, place());
        if (start == null) {
            return command;
        }
        afterSuppliedStart = command;
        return start;
    }

    /** Hands over all that is left. */
    public void forEach(Consumer<Command> action) {
        for (Command command = next(); command != null; command = next()) {
            action.accept(command);
        }
    }

    /** Where the last command began. */
    public Place place() {
        return parser.place();
    }

    /** How much of the input has been read, for a progress bar. */
    public long bytesRead() {
        return bytes.getCount();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(bytes);
    }
}
