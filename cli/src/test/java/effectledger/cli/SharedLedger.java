package effectledger.cli;

import effectledger.cli.stack.Stack;
import effectledger.testkit.Checkout;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** One real stack for all the tests of a JVM. They keep apart by their match ids. */
final class SharedLedger {
    private static final Stack STACK = start();

    private SharedLedger() {}

    /** Runs a command line against it. */
    static Run online(Object... args) {
        return Run.at(url(), args);
    }

    static Outside outside() {
        return new Outside(STACK);
    }

    static String url() {
        return STACK.url().toString();
    }

    private static Stack start() {
        Path data = Checkout.ROOT.resolve("cli/target/shared-ledger-" + Integer.getInteger("fork", 1));
        FileUtils.deleteQuietly(data.toFile());
        return Stack.up(data, 0, 0);
    }
}
