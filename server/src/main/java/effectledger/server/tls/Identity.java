package effectledger.server.tls;

import effectledger.formats.source.TextFile;
import effectledger.plumbing.failures.BadSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.util.encoders.DecoderException;

/** A chain of certificates that is valid now, and the key of its first. The JDK alone cannot read the keys of cert-manager. */
final class Identity {
    private static final char[] NO_PASSWORD = {};

    private final List<X509Certificate> chain;
    private final PrivateKey key;
    private final String certificateSetting;

    /** The two may be one file. Throws a {@link BadSetup} that names the one at fault. */
    Identity(Path certificateFile, Path keyFile) {
        certificateSetting = "tls.certificate, " + certificateFile + ",";
        String keySetting = "tls.key, " + keyFile + ",";
        chain = chainIn(certificateFile, certificateSetting);
        key = keyIn(keyFile, keySetting);
        if (!keyFits()) {
            throw new BadSetup(keySetting + " is not the key of the first certificate in " + certificateFile
                    + ", which is" + " that of " + chain.get(0).getSubjectX500Principal()
                    + ". Give the two that were issued together.");
        }
        Instant now = Instant.now();
        Instant begins = chain.get(0).getNotBefore().toInstant();
        if (now.isAfter(expiry())) {
            throw new BadSetup(certificateSetting + " expired at " + expiry() + ". Renew it.");
        } else if (now.isBefore(begins)) {
            throw new BadSetup(certificateSetting + " is not valid until " + begins + ". Check this machine's clock.");
        }
    }

    List<X509Certificate> chain() {
        return chain;
    }

    Instant expiry() {
        return chain.get(0).getNotAfter().toInstant();
    }

    SSLContext serverContext() {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("ledger", key, NO_PASSWORD, chain.toArray(X509Certificate[]::new));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, NO_PASSWORD);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new BadSetup(certificateSetting + " cannot be used (" + e.getMessage()
                    + "). Each certificate in it must be followed by its issuer's.");
        }
    }

    private boolean keyFits() {
        try {
            Signature signature = Signature.getInstance(
                    switch (key.getAlgorithm()) {
                        case "RSA" -> "SHA256withRSA";
                        case "EC" -> "SHA256withECDSA";
                        default -> key.getAlgorithm();
                    });
            byte[] anything = {1};
            signature.initSign(key);
            signature.update(anything);
            byte[] signed = signature.sign();
            signature.initVerify(chain.get(0).getPublicKey());
            signature.update(anything);
            return signature.verify(signed);
        } catch (GeneralSecurityException ofAnotherKind) {
            return false;
        }
    }

    private static List<X509Certificate> chainIn(Path file, String setting) {
        List<X509Certificate> chain = new ArrayList<>();
        try {
            for (Object block : blocksIn(file, setting)) {
                if (block instanceof X509CertificateHolder certificate) {
                    chain.add(new JcaX509CertificateConverter().getCertificate(certificate));
                }
            }
        } catch (CertificateException e) {
            throw damaged(setting);
        }
        if (chain.isEmpty()) {
            throw new BadSetup(
                    setting + " has no BEGIN CERTIFICATE. Give a PEM file, such as fullchain.pem or tls.crt.");
        }
        return chain;
    }

    private static PrivateKey keyIn(Path file, String setting) {
        for (Object block : blocksIn(file, setting)) {
            if ((block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block) instanceof PrivateKeyInfo key) {
                try {
                    return new JcaPEMKeyConverter().getPrivateKey(key);
                } catch (IOException e) {
                    throw damaged(setting);
                }
            }
        }
        throw new BadSetup(setting + " has no private key, or one with a password. Give a PEM file such as privkey.pem"
                + " or tls.key. To take a password off, run: openssl pkey -in locked.pem -out tls.key");
    }

    private static List<Object> blocksIn(Path file, String setting) {
        List<Object> blocks = new ArrayList<>();
        try (PEMParser pem = new PEMParser(TextFile.open(file))) {
            for (Object block; (block = pem.readObject()) != null; ) {
                blocks.add(block);
            }
            return blocks;
        } catch (IOException | DecoderException e) {
            throw damaged(setting);
        }
    }

    /** The parser's own message could quote a piece of the key. */
    private static BadSetup damaged(String setting) {
        return new BadSetup(setting + " is cut short, or is not PEM: text from a BEGIN line to an END line.");
    }
}
