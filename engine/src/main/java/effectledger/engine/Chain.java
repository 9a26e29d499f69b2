package effectledger.engine;

import effectledger.engine.encoding.Commitments;
import effectledger.engine.encoding.EncodingBuffer;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import effectledger.schemas.binary.Output;
import java.security.MessageDigest;
import java.util.HexFormat;

/**
 * The hash chain: each event's SHA-256 covers the hash before it and its own {@link Canonical} encoding. In place of a
 * salted command's player and {@code meta}, it covers a commitment to them.
 */
public final class Chain {
    /** What the first event links to: 32 zero bytes. */
    public static final Hash ORIGIN = new Hash(new byte[32]);

    private static final long HASH_FIELD =
            1L << Event.getClassSchema().getField("hash").pos();

    private Chain() {}

    /** The hash that the event must have after {@code previous}. Its own {@code hash} field is not read. */
    public static Hash link(Hash previous, Event event) {
        Event covered = Commitments.erased(event);
        Output out = EncodingBuffer.bytes();
        out.writeFixed(previous.bytes());
        covered.writeCanonical(out, covered.fieldsSet() & ~HASH_FIELD);
        return new Hash(EncodingBuffer.sha256(out));
    }

    /** Lower-case hex, as hashes are shown everywhere. */
    public static String hex(Hash hash) {
        return HexFormat.of().formatHex(hash.bytes());
    }

    /** A new digest of the kind that the chain uses. */
    public static MessageDigest sha256() {
        return EncodingBuffer.newSha256();
    }
}
