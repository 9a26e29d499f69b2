package effectledger.server.routes;

import effectledger.formats.commands.CommandReader;
import effectledger.schemas.Command;
import effectledger.server.call.Call;
import java.io.ByteArrayInputStream;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The commands of a request that is too large to hold as objects. They are parsed afresh for each pass. */
final class CommandsBody extends AbstractList<Command> {
    /** The text, and the producer's copy of it in Avro. */
    private static final int HEAP_PER_BYTE = 3;

    /** At worst: two bytes in a list of targets become a string. */
    private static final long DECODED_PER_BYTE = 28;

    private final byte[] text;
    private final int size;

    private CommandsBody(byte[] text) {
        this.text = text;
        this.size = (int) parse(text).count();
    }

    /** All are checked before any is handed out, so a bad line means that none was taken. */
    static List<Command> read(Call call) throws InterruptedException {
        byte[] text = call.body(Call.JSON_LINES, HEAP_PER_BYTE);
        return call.body().takeSpare(text.length * DECODED_PER_BYTE)
                ? parse(text).toList()
                : new CommandsBody(text);
    }

    @Override
    public Iterator<Command> iterator() {
        return parse(text).iterator();
    }

    @Override
    public Command get(int index) {
        return parse(text).skip(Objects.checkIndex(index, size)).findFirst().orElseThrow();
    }

    @Override
    public int size() {
        return size;
    }

    private static Stream<Command> parse(byte[] text) {
        CommandReader reader = CommandReader.withoutDefaults(new ByteArrayInputStream(text), "body");
        return Stream.generate(reader::next).takeWhile(Objects::nonNull);
    }
}
