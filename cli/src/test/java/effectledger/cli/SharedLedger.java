package effectledger.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import effectledger.cli.stack.Stack;
import org.apache.commons.io.FileUtils;

/** One real stack for all the tests of a JVM. They keep apart by their match ids. */
final class SharedLedger {
    private static final Stack STACK = start();

    private SharedLedger() {}

    /** Runs a command line against it. */
    static Run online(Object... args) {
        return at(url(), args);
    }

    /** Runs a command line against any server, with the patience that a busy machine needs. */
    static Run at(String url, Object... args) {
        List<Object> line = new ArrayList<>(List.of(args));
        line.add("--timeout=" + LedgerProcess.PATIENCE.toSeconds());
        return Run.with(Map.of("LEDGER_URL", url), line.toArray());
    }

    static String bootstrapServers() {
        return STACK.readyLine().replaceFirst(".* kafka (\\S+) .*", "$1");
    }

    static String url() {
        return STACK.url().toString();
    }

    private static Stack start() {
        Path data = Run.ROOT.resolve("cli/target/shared-ledger");
        FileUtils.deleteQuietly(data.toFile());
        return Stack.up(data, 0, 0);
    }
}
