package effectledger.server.answers;

import effectledger.engine.Canonical;
import effectledger.schemas.Command;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * The SHA-256 of commands in the encoding that the hash chain uses, in the order added. With it a sender checks that a
 * match holds exactly its commands, with no need to download them.
 */
public final class CommandDigest {
    private final MessageDigest sha256;
    private long commands;

    public CommandDigest() {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }

    public CommandDigest add(Command command) {
        sha256.update(Canonical.encode(command));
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
