package effectledger.engine.encoding;

import effectledger.schemas.Command;
import effectledger.schemas.binary.Output;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** What a command says, which is all of it but the random nonce and salt. Sizes and the comparison of repeats go by this. */
public final class CommandContent {
    /** A commitment stands for a salt, and an erased command must never count as larger than it was. */
    private static final long UNSAID_FIELDS = Stream.of("nonce", "salt", "commitment")
            .mapToLong(name -> 1L << Command.getClassSchema().getField(name).pos())
            .sum();

    private CommandContent() {}

    /** {@link Command#fieldsSet}, less those. */
    public static long fields(Command command) {
        return command.fieldsSet() & ~UNSAID_FIELDS;
    }

    /** The CRC-32C of what it says. */
    public static int checksum(Command command) {
        Output encoded = EncodingBuffer.bytes();
        command.writeCanonical(encoded, fields(command));
        CRC32C crc = new CRC32C();
        crc.update(encoded.buffer(), 0, encoded.size());
        return (int) crc.getValue();
    }
}
