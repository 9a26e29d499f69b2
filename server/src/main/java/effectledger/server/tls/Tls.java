package effectledger.server.tls;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.jspecify.annotations.Nullable;

/** How one instance speaks TLS, to its callers and to other instances. Thread-safe. */
public final class Tls {
    public static final Tls OFF = new Tls(TlsMode.OFF, null);

    private final TlsMode mode;
    private final @Nullable TlsFiles files;

    private Tls(TlsMode mode, @Nullable TlsFiles files) {
        this.mode = mode;
        this.files = files;
    }

    /**
     * Reads the files, or throws what names the one at fault.
     *
     * @param ca those who may vouch for other instances; null for the public authorities
     */
    public static Tls of(TlsMode mode, Path certificate, Path key, @Nullable Path ca) {
        return mode == TlsMode.OFF ? OFF : new Tls(mode, new TlsFiles(certificate, key, ca));
    }

    /** The one that a caller should use. */
    public String scheme() {
        return mode == TlsMode.OFF ? "http" : "https";
    }

    public boolean isRequired() {
        return mode == TlsMode.REQUIRE;
    }

    /** That of the certificate in use. */
    public Optional<Instant> expiry() {
        return Optional.ofNullable(files).map(TlsFiles::expiry);
    }

    /** What the port speaks. It tells TLS from plain HTTP by the first bytes, so that a cluster can change over in steps. */
    public ConnectionFactory[] protocols(HttpConnectionFactory http) {
        if (files == null) {
            return new ConnectionFactory[] {http};
        }
        // There is one certificate whatever name is asked for, and it is for the caller to check.
        SecureRequestCustomizer secure = new SecureRequestCustomizer();
        secure.setSniHostCheck(false);
        http.getHttpConfiguration().addCustomizer(secure);
        SslConnectionFactory tls = new SslConnectionFactory(files.serverSide(), http.getProtocol());
        tls.addBean(files);
        return new ConnectionFactory[] {new DetectorConnectionFactory(tls), http};
    }

    /** A connection to another instance, not yet made. It never falls back to plain HTTP. */
    public HttpURLConnection toPeer(String address, String target) throws IOException {
        String scheme = mode == TlsMode.USE || mode == TlsMode.REQUIRE ? "https" : "http";
        HttpURLConnection connection = (HttpURLConnection)
                URI.create(scheme + "://" + address + target).toURL().openConnection(Proxy.NO_PROXY);
        if (files != null) {
            files.peers().applyTo(connection);
        }
        return connection;
    }
}
