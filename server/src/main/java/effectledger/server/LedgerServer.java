package effectledger.server;

import effectledger.plumbing.failures.BadSetup;
import effectledger.replay.Fight;
import effectledger.replay.catalogue.Catalogue;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.server.backend.Backend;
import effectledger.server.http.Api;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http.UriCompliance.Violation;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.slf4j.LoggerFactory;

/**
 * The HTTP API and the viewer on one port. The port is taken first and served later, so that a taken one is known before
 * anything slow has started, and a chosen one can be told to the other instances.
 */
public final class LedgerServer implements AutoCloseable {
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** A match's id is any text, and it never becomes a file's name. */
    private static final UriCompliance ANY_ID_IN_PATH = UriCompliance.DEFAULT.with(
            "match ids",
            Violation.AMBIGUOUS_PATH_SEPARATOR,
            Violation.AMBIGUOUS_PATH_ENCODING,
            Violation.AMBIGUOUS_PATH_SEGMENT,
            Violation.AMBIGUOUS_PATH_PARAMETER,
            Violation.AMBIGUOUS_EMPTY_SEGMENT,
            Violation.SUSPICIOUS_PATH_CHARACTERS);

    private final Listener listener;
    private final ServerSocketChannel socket;
    private final int port;
    private final AtomicBoolean stopping = new AtomicBoolean();
    private volatile Runnable stopServing = () -> {};

    private LedgerServer(Listener listener, ServerSocketChannel socket) {
        this.listener = listener;
        this.socket = socket;
        this.port = socket.socket().getLocalPort();
    }

    /** Shows these fights on loopback, with no Kafka. A fight that grows is followed as a live match. */
    public static LedgerServer overFights(List<? extends Fight> fights, int port) {
        return over(new FileCatalogue(fights), port);
    }

    /** Shows a catalogue on loopback, and takes nothing in. */
    public static LedgerServer over(Catalogue catalogue, int port) {
        return bind(Listener.loopback(port)).serve(Backend.readOnly(catalogue));
    }

    /** Takes the port, or throws {@link BadSetup}. Callers wait until {@link #serve}. */
    public static LedgerServer bind(Listener listener) {
        try {
            ServerSocketChannel socket = ServerSocketChannel.open();
            try {
                socket.setOption(StandardSocketOptions.SO_REUSEADDR, true);
                return new LedgerServer(
                        listener, socket.bind(new InetSocketAddress(listener.host(), listener.port()), 1024));
            } catch (IOException e) {
                socket.close();
                throw e;
            }
        } catch (IOException e) {
            throw new BadSetup("Cannot listen on port " + listener.port() + " (" + e.getMessage()
                    + "). Stop what is using it, or choose another port.");
        }
    }

    /** Returns once requests are answered. */
    public LedgerServer serve(Backend backend) {
        Javalin javalin = Javalin.start(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.prefer405over404 = true;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.addConnector(this::connector);
            config.jetty.modifyServer(server -> server.setStopTimeout(GRACE.toMillis()));
            config.jetty.modifyServletContextHandler(
                    handler -> handler.getServletHandler().setDecodeAmbiguousURIs(true));
            new Api(
                            backend,
                            listener.tokens(),
                            listener.origins(),
                            listener.quotas(),
                            listener.tls(),
                            listener.idleTimeout(),
                            stopping::get)
                    .mount(config);
        });
        stopServing = javalin::stop;
        return this;
    }

    /** Where a program on this machine reaches it. */
    public URI url() {
        InetAddress host = listener.host();
        return URI.create(listener.tls().scheme() + "://"
                + at(host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host));
    }

    /** The best guess at where other instances reach it, as {@code host:port}. */
    public String advertised() {
        try {
            return at(listener.host().isAnyLocalAddress() ? InetAddress.getLocalHost() : listener.host());
        } catch (UnknownHostException nameless) {
            return url().getAuthority();
        }
    }

    /** Takes no more requests, and gives those under way a few seconds to finish. */
    @Override
    public void close() {
        if (stopping.compareAndSet(false, true)) {
            try (socket) {
                stopServing.run();
            } catch (IOException | JavalinException e) {
                LoggerFactory.getLogger(LedgerServer.class).warn("Some answers were cut short by the stop");
            }
        }
    }

    private String at(InetAddress host) {
        return HostPort.normalizeHost(host.getHostAddress()) + ":" + port;
    }

    private ServerConnector connector(Server server, HttpConfiguration http) {
        http.setUriCompliance(ANY_ID_IN_PATH);
        // A receipt names every partition that its commands went to.
        http.setRequestHeaderSize(64 << 10);
        http.setSendServerVersion(false);
        ServerConnector connector =
                new ServerConnector(server, listener.tls().protocols(new HttpConnectionFactory(http))) {
                    @Override
                    protected ServerSocketChannel openAcceptChannel() {
                        return socket;
                    }
                };
        connector.setHost(listener.host().getHostAddress());
        connector.setIdleTimeout(listener.idleTimeout().toMillis());
        connector.setShutdownIdleTimeout(200);
        return connector;
    }
}
