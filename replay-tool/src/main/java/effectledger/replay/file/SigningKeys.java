package effectledger.replay.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import effectledger.replay.BadQuestion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ed25519 keys in the PEM files that OpenSSL writes. Any other file is a {@link BadQuestion} that says how to make one. */
public final class SigningKeys {
    private static final int LARGEST_FILE_BYTES = 16 << 10;
    private static final String MAKE_PRIVATE = "Make one with `openssl genpkey -algorithm ed25519 -out private.pem`.";
    private static final String MAKE_PUBLIC = "Make one with `openssl pkey -in private.pem -pubout -out public.pem`.";

    private SigningKeys() {}

    public static PrivateKey readPrivate(Path file) {
        try {
            return KeyFactory.getInstance(Signatures.ALGORITHM)
                    .generatePrivate(new PKCS8EncodedKeySpec(section(file, "PRIVATE KEY")));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new BadQuestion(file + ": holds no unencrypted Ed25519 private key in PEM form. " + MAKE_PRIVATE);
        }
    }

    public static PublicKey readPublic(Path file) {
        try {
            return decodePublic(section(file, "PUBLIC KEY"));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new BadQuestion(file + ": holds no Ed25519 public key in PEM form. " + MAKE_PUBLIC);
        }
    }

    /** A public key as one line: the Base64 between the first and last lines of its PEM file. */
    public static String text(PublicKey key) {
        return Base64.getEncoder().encodeToString(key.getEncoded());
    }

    public static PublicKey publicOf(String text) {
        try {
            // A plus sign that was not escaped in a query has become a space.
            return decodePublic(Base64.getDecoder().decode(text.replace(' ', '+')));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new BadQuestion("key is no Ed25519 public key. Give the middle line of its PEM file.");
        }
    }

    private static PublicKey decodePublic(byte[] encoded) throws GeneralSecurityException {
        return KeyFactory.getInstance(Signatures.ALGORITHM).generatePublic(new X509EncodedKeySpec(encoded));
    }

    /** The bytes under a PEM label; none if the file has no such section. */
    private static byte[] section(Path file, String label) {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new BadQuestion(file + ": there is no such key file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(LARGEST_FILE_BYTES), ISO_8859_1);
            Matcher section = Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                    .matcher(text);
            return section.find() ? Base64.getMimeDecoder().decode(section.group(1)) : new byte[0];
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file, e);
        }
    }
}
