package effectledger.cli.command.operate;

import effectledger.cli.command.Subcommand;
import effectledger.cli.stack.Rebuilds;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.processor.rebuild.Rebuild;
import effectledger.replay.answers.AnswerJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "rebuild",
        description = {
            "Restore all state and projections from the events, the rules and the archive.",
            "Stop the services first. Open matches go on afterwards, and nothing is published twice.",
            "With archive.url set, it also fills a new cluster or data folder from the archive alone."
        },
        footer = {
            "  ledger rebuild --data .ledger",
            "  ledger rebuild --config ledger.properties",
            "  LEDGER_ARCHIVE_URL=s3://fights/eu ledger rebuild --data new-ledger"
        })
public final class RebuildCommand extends Subcommand {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The data folder of \"ledger up\". Default: " + StackCommand.DEFAULT_DATA
                    + ", unless the environment names a Kafka cluster.")
    @Nullable
    Path data;

    @Option(names = "--config", paramLabel = "FILE", description = "The properties file of \"ledger serve\".")
    @Nullable
    Path config;

    @Option(
            names = "--take-over",
            description = "Kafka holds a copy of the ledger that wrote the archive, as after restoring a backup.")
    boolean takeOver;

    @Option(names = "--skip-damaged", description = "Go on without the archived matches that cannot be read.")
    boolean skipDamaged;

    public RebuildCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        if (data != null && config != null) {
            throw Failure.badInput("Give --data or --config, not both.");
        }
        RebuildReport report;
        try (Progress progress = Progress.of(terminal, "Rebuilding")) {
            report = RebuildReport.of(rebuild());
        }
        (json ? List.of(AnswerJson.text(report)) : report.lines()).forEach(terminal::line);
        return Failure.NONE;
    }

    private Rebuild.Result rebuild() {
        Rebuilds rebuilds = new Rebuilds(session.environment(), takeOver, skipDamaged);
        if (config != null || (data == null && session.environment().containsKey("LEDGER_KAFKA_BOOTSTRAP_SERVERS"))) {
            return rebuilds.configured(config);
        }
        return rebuilds.underData(Objects.requireNonNullElse(data, Path.of(StackCommand.DEFAULT_DATA)), terminal::note);
    }
}
