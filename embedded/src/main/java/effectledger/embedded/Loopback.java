package effectledger.embedded;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Ports on 127.0.0.1. */
public final class Loopback {
    static final String HOST = "127.0.0.1";

    private Loopback() {}

    /** A port that was free a moment ago. */
    public static int freePort() {
        return probe(0);
    }

    /**
     * The given port, or for 0 any, having checked that nothing listens on it.
     *
     * @throws StartupException if something does
     */
    public static int probe(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(address(port));
            return socket.getLocalPort();
        } catch (IOException e) {
            throw taken(port, e);
        }
    }

    @SuppressWarnings("AddressSelection") // A literal address has nothing to select from.
    static InetSocketAddress address(int port) {
        return new InetSocketAddress(HOST, port);
    }

    static StartupException taken(int port, IOException cause) {
        return new StartupException(
                "Cannot listen on port " + port + " (" + cause.getMessage()
                        + "). Stop what is using it, or choose another port.",
                cause);
    }
}
