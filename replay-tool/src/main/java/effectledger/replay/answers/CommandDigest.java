package effectledger.replay.answers;

import effectledger.engine.Chain;
import effectledger.engine.encoding.CommandContent;
import effectledger.engine.encoding.EncodingBuffer;
import effectledger.schemas.Command;
import effectledger.schemas.binary.Output;
import java.security.MessageDigest;
import java.util.HexFormat;

/**
 * The SHA-256 of commands in the encoding that the hash chain uses, in the order added. With it a sender checks that a
 * match holds exactly its commands, with no need to download them. As for repeats, nonces and salts do not count.
 */
public final class CommandDigest {
    private final MessageDigest sha256 = Chain.sha256();
    private long commands;

    public CommandDigest add(Command command) {
        Output encoded = EncodingBuffer.bytes();
        command.writeCanonical(encoded, CommandContent.fields(command));
        sha256.update(encoded.buffer(), 0, encoded.size());
        commands++;
        return this;
    }

    public long commands() {
        return commands;
    }

    /** Finishes the digest: call it once. */
    public String hex() {
        return HexFormat.of().formatHex(sha256.digest());
    }
}
