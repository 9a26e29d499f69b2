package effectledger.cli.command.operate;

import effectledger.cli.stack.Stack;
import effectledger.cli.terminal.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "view",
        description = "Serve fight files and cases to the viewer in your browser, with no Kafka.",
        footer = {"  ledger view cheating.fight", "  ledger view p-2002.case"})
public final class ViewCommand extends StackCommand {
    @CommandLine.Parameters(paramLabel = "FILE", arity = "1..*", description = "A .fight or .case file.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--port", paramLabel = "N", description = "For HTTP. Default: any that is free.")
    int port;

    public ViewCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws InterruptedException {
        return runUntilStopped(() -> Stack.view(files, port("--port", port), terminal::note));
    }
}
