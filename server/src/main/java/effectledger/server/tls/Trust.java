package effectledger.server.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.TextFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The certificate authorities whose word a caller takes. The server's name is always checked too. */
public final class Trust {
    /** The public ones that Java comes with. */
    public static final Trust PUBLIC = new Trust(List.of(), null);

    private final List<Certificate> authorities;
    private final @Nullable SSLSocketFactory sockets;

    private Trust(List<Certificate> authorities, @Nullable SSLSocketFactory sockets) {
        this.authorities = authorities;
        this.sockets = sockets;
    }

    /** Only those in a PEM file. Throws {@link BadInput} if it has none. */
    public static Trust in(Path file) {
        List<Certificate> authorities = certificatesIn(file);
        return new Trust(authorities, socketsTrusting(authorities));
    }

    /** Call it before the connection is made. */
    public void applyTo(HttpURLConnection connection) {
        if (sockets != null && connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(sockets);
        }
    }

    /** This one while the file has not changed, so that open connections are used again. */
    Trust readAgain(Path file) {
        return certificatesIn(file).equals(authorities) ? this : in(file);
    }

    private static List<Certificate> certificatesIn(Path file) {
        try (Reader text = TextFile.open(file)) {
            List<Certificate> found = List.copyOf(CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(IOUtils.toByteArray(text, UTF_8))));
            if (found.isEmpty()) {
                throw notCertificates(file);
            }
            return found;
        } catch (IOException | CertificateException e) {
            throw notCertificates(file);
        }
    }

    private static BadInput notCertificates(Path file) {
        return new BadInput(
                Place.of(file.toString()),
                "the file of a CA must hold its certificates in PEM, each from BEGIN CERTIFICATE to END CERTIFICATE,"
                        + " and no key.");
    }

    private static SSLSocketFactory socketsTrusting(List<Certificate> authorities) {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (Certificate authority : authorities) {
                store.setCertificateEntry(Integer.toString(store.size()), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("Every JDK has these algorithms.", e);
        }
    }
}
