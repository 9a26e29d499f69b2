package effectledger.testkit;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** A private CA that issues through an intermediate, as real ones do. Its files are PEM, in one folder. */
public final class Authority {
    private static final AtomicLong SERIALS = new AtomicLong();
    private static final Duration YEAR = Duration.ofDays(365);

    /** A server's chain and its key. */
    public record Issued(Path certificate, Path key) {}

    private final Path folder;
    private final KeyPair issuerKeys = keys("EC");
    private final X509Certificate root;
    private final X509Certificate issuer;

    public Authority(Path folder) throws IOException {
        this(folder, Instant.now().plus(YEAR));
    }

    /** One whose intermediate expires then. */
    public Authority(Path folder, Instant issuerExpiry) throws IOException {
        this.folder = Files.createDirectories(folder);
        KeyPair rootKeys = keys("EC");
        Instant end = Instant.now().plus(YEAR);
        BasicConstraints mayIssue = new BasicConstraints(true);
        root = sign(
                rootKeys,
                draft("root", "root", rootKeys, end).addExtension(Extension.basicConstraints, true, mayIssue));
        issuer = sign(
                rootKeys,
                draft("root", "issuer", issuerKeys, issuerExpiry)
                        .addExtension(Extension.basicConstraints, true, mayIssue));
        write(file(), root);
    }

    /** The root's certificate. */
    public Path file() {
        return folder.resolve("ca.crt");
    }

    public Issued issue(String host) throws IOException {
        return issue(host, keys("EC"), Instant.now().plus(Duration.ofDays(90)));
    }

    /** The key is written as cert-manager writes one: an RSA key in PKCS #1. */
    public Issued issue(String host, KeyPair keys, Instant expiry) throws IOException {
        GeneralName name = new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
        X509Certificate own = sign(
                issuerKeys,
                draft("issuer", "ledger", keys, expiry)
                        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(name)));
        Path key = folder.resolve(own.getSerialNumber() + ".key");
        return new Issued(
                write(folder.resolve(own.getSerialNumber() + ".crt"), own, issuer),
                keys.getPrivate().getAlgorithm().equals("RSA")
                        ? write(key, keys.getPrivate())
                        : Pem.write(key, keys.getPrivate()));
    }

    /** For a client that trusts this CA alone. */
    public SSLContext trust() {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setCertificateEntry("root", root);
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    public static KeyPair keys(String algorithm) {
        try {
            return KeyPairGenerator.getInstance(algorithm).generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static X509v3CertificateBuilder draft(String issuer, String subject, KeyPair keys, Instant expiry) {
        return new JcaX509v3CertificateBuilder(
                new X500Name("CN=" + issuer),
                BigInteger.valueOf(SERIALS.incrementAndGet()),
                Date.from(expiry.minus(YEAR.plusDays(1))),
                Date.from(expiry),
                new X500Name("CN=" + subject),
                keys.getPublic());
    }

    private static X509Certificate sign(KeyPair signer, X509v3CertificateBuilder draft) {
        try {
            return new JcaX509CertificateConverter()
                    .getCertificate(
                            draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer.getPrivate())));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path write(Path file, Object... blocks) throws IOException {
        try (JcaPEMWriter pem = new JcaPEMWriter(Files.newBufferedWriter(file))) {
            for (Object block : blocks) {
                pem.writeObject(block);
            }
        }
        return file;
    }
}
