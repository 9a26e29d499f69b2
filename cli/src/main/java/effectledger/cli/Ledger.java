package effectledger.cli;

import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.Terminal;
import effectledger.schemas.FightEntry;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code ledger} command. Whatever goes wrong ends in a message and one of {@link Failure}'s statuses. */
public final class Ledger {
    /** Not the servers: Avro starts the logger, and they must first say where the log goes. */
    private static final Set<String> READ_A_FIGHT = Set.of("state", "events", "explain", "verify", "report");

    private Ledger() {}

    public static void main(String[] args) {
        Terminal terminal = new Terminal(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("effectledger.interactive"));
        System.exit(run(new Session(terminal, System.getenv()), args));
    }

    /** Runs one command line and returns its exit status. */
    public static int run(Session session, String... args) {
        Terminal terminal = session.terminal();
        try {
            int status = execute(session, args);
            terminal.flush();
            return status;
        } catch (ParameterException e) {
            explainUsage(terminal, e);
            return Failure.BAD_INPUT;
        } catch (Exception | LinkageError | VirtualMachineError | AssertionError e) {
            Failure failure = FailureMessages.of(e);
            String.valueOf(failure.getMessage()).lines().forEach(terminal::note);
            if (session.environment().containsKey("LEDGER_DEBUG")) {
                StringWriter trace = new StringWriter();
                e.printStackTrace(new PrintWriter(trace));
                trace.toString().replace("\t", "    ").lines().forEach(terminal::note);
            }
            return failure.status();
        }
    }

    private static int execute(Session session, String[] args) throws Exception {
        ParseResult parsed = args.length > 0 && READ_A_FIGHT.contains(args[0])
                ? parseBesideSchemas(session, args)
                : LedgerCommand.parser(session, args).parseArgs(args);
        CommandLine chosen =
                parsed.asCommandLineList().get(parsed.asCommandLineList().size() - 1);
        return LedgerCommand.execute(session, chosen);
    }

    /** Avro takes as long over its schemas as picocli over the arguments, so the two work side by side. */
    private static ParseResult parseBesideSchemas(Session session, String[] args) throws InterruptedException {
        Thread schemas = new Thread(FightEntry::getClassSchema, "schemas");
        schemas.start();
        try {
            return LedgerCommand.parser(session, args).parseArgs(args);
        } finally {
            // Two threads that initialise Avro's classes in different orders could each wait for the other.
            schemas.join();
        }
    }

    private static void explainUsage(Terminal terminal, ParameterException mistake) {
        terminal.note(String.valueOf(mistake.getMessage()));
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            terminal.note("Did you mean " + unmatched.getSuggestions().get(0) + "?");
        }
        terminal.note("See: " + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    }
}
