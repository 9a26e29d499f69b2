package effectledger.cli;

import effectledger.cli.command.Subcommand;
import effectledger.cli.command.archive.ArchiveCommand;
import effectledger.cli.command.archive.CheckpointCommand;
import effectledger.cli.command.archive.EraseCommand;
import effectledger.cli.command.archive.HoldCommand;
import effectledger.cli.command.ask.AuditCommand;
import effectledger.cli.command.ask.EventsCommand;
import effectledger.cli.command.ask.ExplainCommand;
import effectledger.cli.command.ask.ExportCommand;
import effectledger.cli.command.ask.FindingsCommand;
import effectledger.cli.command.ask.MatchesCommand;
import effectledger.cli.command.ask.RejectsCommand;
import effectledger.cli.command.ask.ReportCommand;
import effectledger.cli.command.ask.SqlCommand;
import effectledger.cli.command.ask.StateCommand;
import effectledger.cli.command.ask.SuspectsCommand;
import effectledger.cli.command.ask.VerifyCommand;
import effectledger.cli.command.ask.WatchCommand;
import effectledger.cli.command.ask.WhatIfCommand;
import effectledger.cli.command.operate.DemoCommand;
import effectledger.cli.command.operate.RebuildCommand;
import effectledger.cli.command.operate.ServeCommand;
import effectledger.cli.command.operate.UpCommand;
import effectledger.cli.command.operate.UpgradeCommand;
import effectledger.cli.command.operate.ViewCommand;
import effectledger.cli.command.play.EndCommand;
import effectledger.cli.command.play.ImportCommand;
import effectledger.cli.command.play.RunCommand;
import effectledger.cli.command.play.SendCommand;
import effectledger.cli.command.rules.CheckCommand;
import effectledger.cli.command.rules.PublishCommand;
import effectledger.cli.command.rules.TestCommand;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IFactory;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root of the command line, which knows every subcommand. */
@Command(
        name = "ledger",
        description = "The system of record for combat in online games.%n",
        synopsisSubcommandLabel = "COMMAND",
        commandListHeading = "%nCommands:%n",
        footer = """

            FIGHT is a .fight file, or the id of a match on the server at --url.
            Exit status: 0 done, 1 a check failed, 2 bad input, 3 server not reachable.

            Start with "ledger demo". "ledger COMMAND --help" has examples.""")
public final class LedgerCommand {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            DemoCommand.class,
            UpCommand.class,
            ServeCommand.class,
            CheckCommand.class,
            TestCommand.class,
            RunCommand.class,
            ImportCommand.class,
            PublishCommand.class,
            SendCommand.class,
            EndCommand.class,
            MatchesCommand.class,
            FindingsCommand.class,
            RejectsCommand.class,
            WatchCommand.class,
            EventsCommand.class,
            StateCommand.class,
            ExplainCommand.class,
            VerifyCommand.class,
            AuditCommand.class,
            SuspectsCommand.class,
            WhatIfCommand.class,
            ReportCommand.class,
            ViewCommand.class,
            ExportCommand.class,
            SqlCommand.class,
            ArchiveCommand.class,
            CheckpointCommand.class,
            HoldCommand.class,
            EraseCommand.class,
            RebuildCommand.class,
            UpgradeCommand.class,
            CompletionCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 200,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    /**
     * A parser for these arguments. If they name a subcommand it knows only that one, because reading the annotations of
     * all would take longer than most of them run.
     */
    public static CommandLine parser(Session session, String... args) {
        CommandLine parser = new CommandLine(new LedgerCommand(), new Subcommands(session));
        subcommandsFor(args).forEach(parser::addSubcommand);
        // A match or an actor may be called @home.
        return parser.setExpandAtFiles(false);
    }

    /** The class's name is asked first, which costs nothing: {@code what-if} is {@code WhatIfCommand}. */
    private static List<Class<?>> subcommandsFor(String[] args) {
        String word = args.length > 0 ? args[0] : "";
        String ending = ("." + word.replace("-", "") + "Command").toLowerCase(Locale.ROOT);
        for (Class<?> type : SUBCOMMANDS) {
            if (type.getName().toLowerCase(Locale.ROOT).endsWith(ending)
                    && type.getAnnotation(Command.class).name().equals(word)) {
                return List.of(type);
            }
        }
        return SUBCOMMANDS;
    }

    /** Runs the command that a parse ended on, or prints the help that it asked for. Returns the exit status. */
    public static int execute(Session session, CommandLine chosen) throws IOException, InterruptedException {
        if (chosen.isVersionHelpRequested()) {
            String version = LedgerCommand.class.getPackage().getImplementationVersion();
            session.terminal().line("ledger " + Objects.requireNonNullElse(version, "(not packaged)"));
            return Failure.NONE;
        }
        boolean helpAsked = chosen.isUsageHelpRequested()
                || (chosen.getParent() != null && chosen.getParent().isUsageHelpRequested());
        if (!helpAsked && chosen.getCommand() instanceof Subcommand subcommand) {
            return subcommand.run();
        }
        usage(chosen).lines().forEach(helpAsked ? session.terminal()::line : session.terminal()::note);
        return helpAsked ? Failure.NONE : Failure.BAD_INPUT;
    }

    private static String usage(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).longOptionsMaxWidth(24);
        spec.usageMessage().descriptionHeading("%n").parameterListHeading("%n");
        if (command.getParent() != null) {
            spec.usageMessage().footerHeading("%nExamples:%n");
        }
        return command.setSeparator(" ").getUsageMessage(Ansi.OFF);
    }

    private record Subcommands(Session session) implements IFactory {
        @Override
        public <K> K create(Class<K> type) throws Exception {
            return Subcommand.class.isAssignableFrom(type)
                    ? type.getDeclaredConstructor(Session.class).newInstance(session)
                    : CommandLine.defaultFactory().create(type);
        }
    }
}
