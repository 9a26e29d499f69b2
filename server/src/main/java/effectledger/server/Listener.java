package effectledger.server;

import effectledger.plumbing.failures.BadSetup;
import effectledger.server.access.Origins;
import effectledger.server.access.Tokens;
import effectledger.server.call.Quotas;
import effectledger.server.tls.Tls;
import java.net.InetAddress;
import java.time.Duration;

/**
 * Where a server listens, and who may call it.
 *
 * @param port 0 for any free one
 * @param idleTimeout how long a connection may send or take nothing before it is dropped
 */
public record Listener(
        InetAddress host, int port, Tokens tokens, Origins origins, Duration idleTimeout, Quotas quotas, Tls tls) {
    public static final Duration USUAL_IDLE_TIMEOUT = Duration.ofSeconds(30);

    public Listener {
        if (!host.isLoopbackAddress() && !tokens.required()) {
            throw new BadSetup("http.host is " + host.getHostAddress() + ", which other machines can reach, and there"
                    + " are no tokens. Set tokens.send, tokens.publish and tokens.read, or listen on 127.0.0.1.");
        }
    }

    /** One that speaks plain HTTP. */
    public Listener(InetAddress host, int port, Tokens tokens, Origins origins, Duration idleTimeout, Quotas quotas) {
        this(host, port, tokens, origins, idleTimeout, quotas, Tls.OFF);
    }

    public static Listener loopback(int port) {
        return loopback(port, Origins.NONE);
    }

    public static Listener loopback(int port, Origins origins) {
        return new Listener(
                InetAddress.getLoopbackAddress(), port, Tokens.NONE, origins, USUAL_IDLE_TIMEOUT, Quotas.USUAL);
    }
}
