package effectledger.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.util.Base64;

/** Key files as OpenSSL writes them on Windows. */
public final class Pem {
    private Pem() {}

    /** Makes a new pair to sign with, and writes its two halves. */
    public static void writePair(Path privateKey, Path publicKey) throws IOException, NoSuchAlgorithmException {
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        write(privateKey, keys.getPrivate());
        write(publicKey, keys.getPublic());
    }

    public static Path write(Path file, Key key) throws IOException {
        String label = key instanceof PrivateKey ? "PRIVATE KEY" : "PUBLIC KEY";
        String body = Base64.getMimeEncoder().encodeToString(key.getEncoded());
        return Files.writeString(
                file, "-----BEGIN %s-----\r\n%s\r\n-----END %s-----\r\n".formatted(label, body, label));
    }
}
