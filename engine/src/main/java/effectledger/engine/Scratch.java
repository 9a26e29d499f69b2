package effectledger.engine;

import effectledger.schemas.binary.Output;
import java.security.MessageDigest;

/**
 * Where bytes are put together and hashed. It keeps nothing from one use to the next. There is one for each thread,
 * because one for each of a thousand matches would be out of the processor's cache whenever it was needed.
 */
final class Scratch {
    private static final ThreadLocal<Scratch> OWN = ThreadLocal.withInitial(Scratch::new);

    private final Output bytes = new Output();
    private final MessageDigest sha256 = Chain.sha256();

    private Scratch() {}

    /** An empty buffer, which holds until the next call. */
    static Output bytes() {
        return OWN.get().bytes.reset();
    }

    static byte[] sha256(Output bytes) {
        MessageDigest digest = OWN.get().sha256;
        digest.update(bytes.buffer(), 0, bytes.size());
        return digest.digest();
    }
}
