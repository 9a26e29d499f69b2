package effectledger.engine;

import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hash chain: each event's SHA-256 covers the hash before it and its own {@link Canonical} encoding. */
public final class Chain {
    /** What the first event links to: 32 zero bytes. */
    public static final Hash ORIGIN = new Hash(new byte[32]);

    private static final int HASH_FIELD =
            Event.getClassSchema().getField("hash").pos();

    private final MessageDigest digest = sha256();
    private final Canonical canonical = new Canonical();

    /** The hash that the event must have after {@code previous}. Its own {@code hash} field is not read. */
    public Hash link(Hash previous, Event event) {
        canonical.write(event, HASH_FIELD);
        digest.update(previous.bytes());
        digest.update(canonical.buffer(), 0, canonical.size());
        return new Hash(digest.digest());
    }

    /** Lower-case hex, as hashes are shown everywhere. */
    public static String hex(Hash hash) {
        return HexFormat.of().formatHex(hash.bytes());
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }
}
