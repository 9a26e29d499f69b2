package effectledger.cli.command;

import effectledger.cli.fight.FightSource;
import effectledger.cli.fight.FileSource;
import effectledger.cli.fight.ServerSource;
import effectledger.cli.remote.RemoteMatch;
import effectledger.cli.remote.Server;
import effectledger.cli.stack.Ports;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.server.tls.Trust;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which server to ask, and how. */
public final class ServerOptions {
    private static final String DEFAULT_URL = "http://127.0.0.1:" + Ports.USUAL_HTTP;

    @Option(
            names = "--url",
            paramLabel = "URL",
            order = 100,
            description = {
                "The server. Default: $LEDGER_URL, and then",
                DEFAULT_URL + ". If it asks for a token, put that in $LEDGER_TOKEN."
            })
    @Nullable
    String url;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            order = 101,
            description = "How long to wait for a server that is busy or makes no headway. Default: ${DEFAULT-VALUE}.")
    int timeoutSeconds = 120;

    @Option(
            names = "--ca",
            paramLabel = "FILE",
            order = 102,
            description = "For https, the certificate of a private CA, in PEM. Default: $LEDGER_CA.")
    @Nullable
    String ca;

    public Server server(Session session) {
        if (timeoutSeconds < 1) {
            throw Failure.badInput("--timeout must be 1 second or more.");
        }
        String address = url != null ? url : Objects.requireNonNullElse(variable(session, "LEDGER_URL"), DEFAULT_URL);
        Server server = new Server(address, variable(session, "LEDGER_TOKEN"), Duration.ofSeconds(timeoutSeconds))
                .telling(session.terminal()::note);
        String authorities = ca != null ? ca : variable(session, "LEDGER_CA");
        return authorities == null ? server : server.trusting(Trust.in(Path.of(authorities)));
    }

    /** What a FIGHT argument names: a file if it ends in .fight or .case or is the path of one, and otherwise a match. */
    public FightSource source(Session session, String fight) {
        boolean isPath = fight.matches(".*[./].*") && new File(fight).isFile();
        return isPath || fight.matches("(?is).*\\.(fight|case)")
                ? new FileSource(Path.of(fight))
                : new ServerSource(new RemoteMatch(server(session), fight));
    }

    private static @Nullable String variable(Session session, String name) {
        String value = session.environment().getOrDefault(name, "").strip();
        return value.isEmpty() ? null : value;
    }
}
