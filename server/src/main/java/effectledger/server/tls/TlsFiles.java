package effectledger.server.tls;

import effectledger.formats.source.BadInput;
import effectledger.plumbing.background.Background;
import effectledger.plumbing.failures.BadSetup;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.util.component.AbstractLifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The certificate, key and CA as their files last had them in a usable state. While the server runs it reads them again
 * and again, since certbot and Kubernetes renew them by moving links, which a watch on the file would miss.
 */
final class TlsFiles extends AbstractLifeCycle {
    private static final Logger LOG = LoggerFactory.getLogger(TlsFiles.class);
    private static final Duration READ_EVERY = Duration.ofSeconds(2);

    private final Path certificate;
    private final Path key;
    private final @Nullable Path ca;
    private final SslContextFactory.Server serverSide = new SslContextFactory.Server();
    private final ScheduledExecutorService reader =
            Executors.newSingleThreadScheduledExecutor(Background.threads("tls-renewal"));
    private volatile Identity identity;
    private volatile Trust peers;
    private String lastWarning = "";

    TlsFiles(Path certificate, Path key, @Nullable Path ca) {
        this.certificate = certificate;
        this.key = key;
        this.ca = ca;
        identity = new Identity(certificate, key);
        peers = ca == null ? Trust.PUBLIC : Trust.in(ca);
        serverSide.setSslContext(identity.serverContext());
    }

    SslContextFactory.Server serverSide() {
        return serverSide;
    }

    Trust peers() {
        return peers;
    }

    Instant expiry() {
        return identity.expiry();
    }

    @Override
    protected void doStart() {
        long millis = READ_EVERY.toMillis();
        var unused = reader.scheduleWithFixedDelay(this::readAgain, millis, millis, TimeUnit.MILLISECONDS);
    }

    @Override
    protected void doStop() {
        reader.shutdown();
    }

    private void readAgain() {
        try {
            if (ca != null) {
                peers = peers.readAgain(ca);
            }
            renew(new Identity(certificate, key));
            lastWarning = "";
        } catch (Exception e) {
            String warning =
                    e instanceof BadSetup || e instanceof BadInput ? String.valueOf(e.getMessage()) : e.toString();
            if (!warning.equals(lastWarning)) {
                LOG.warn("{} Until then, the certificate that expires at {} stays in use.", warning, expiry());
            }
            lastWarning = warning;
        }
    }

    private void renew(Identity latest) throws Exception {
        if (!latest.chain().equals(identity.chain())) {
            SSLContext context = latest.serverContext();
            serverSide.reload(factory -> factory.setSslContext(context));
            identity = latest;
            LOG.info("New connections get the renewed certificate, which expires at {}.", expiry());
        }
    }
}
