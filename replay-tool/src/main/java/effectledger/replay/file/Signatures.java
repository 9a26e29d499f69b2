package effectledger.replay.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import effectledger.engine.Chain;
import effectledger.schemas.FightSignature;
import effectledger.schemas.Hash;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;

/**
 * A fight's signature. It is over the last hash, which covers every event and, through the first, the rules. So it
 * outlives any re-encoding of the file, and {@code openssl} alone can check it.
 */
public final class Signatures {
    static final String ALGORITHM = "Ed25519";

    private Signatures() {}

    static FightSignature sign(Hash lastHash, PrivateKey key) {
        return new FightSignature(sign(statement(lastHash), key));
    }

    /** Signs any other statement. It must not begin as a fight's does. */
    public static byte[] sign(byte[] statement, PrivateKey key) {
        try {
            Signature signer = Signature.getInstance(ALGORITHM);
            signer.initSign(key);
            signer.update(statement);
            return signer.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("Cannot sign with this key", e);
        }
    }

    /** Whether the holder of the key made this signature for a fight that ends on this hash. */
    public static boolean holds(FightSignature signature, Hash lastHash, PublicKey key) {
        return holds(signature.bytes(), statement(lastHash), key);
    }

    public static boolean holds(byte[] signature, byte[] statement, PublicKey key) {
        try {
            Signature checker = Signature.getInstance(ALGORITHM);
            checker.initVerify(key);
            checker.update(statement);
            return checker.verify(signature);
        } catch (SignatureException | InvalidKeyException malformed) {
            return false;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] statement(Hash lastHash) {
        return ("effect-ledger fight " + Chain.hex(lastHash)).getBytes(US_ASCII);
    }
}
