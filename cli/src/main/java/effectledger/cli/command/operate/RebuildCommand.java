package effectledger.cli.command.operate;

import effectledger.cli.command.Subcommand;
import effectledger.cli.stack.Rebuilds;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.AnswerJson;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "rebuild",
        description = {
            "Restore all state and projections from the events and the rules.",
            "Stop the services first. Open matches go on afterwards, and nothing is published twice."
        },
        footer = {"  ledger rebuild --data .ledger", "  ledger rebuild --config ledger.properties"})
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

    public RebuildCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        if (data != null && config != null) {
            throw Failure.badInput("Give --data or --config, not both.");
        }
        String summary;
        try (Progress progress = Progress.of(terminal, "Rebuilding")) {
            summary = rebuild();
        }
        terminal.line(json ? AnswerJson.text(Map.of("summary", summary)) : summary);
        return Failure.NONE;
    }

    private String rebuild() {
        if (config != null || (data == null && session.environment().containsKey("LEDGER_KAFKA_BOOTSTRAP_SERVERS"))) {
            return Rebuilds.configured(config, session.environment());
        }
        return Rebuilds.underData(
                Objects.requireNonNullElse(data, Path.of(StackCommand.DEFAULT_DATA)),
                session.environment(),
                terminal::note);
    }
}
