package effectledger.cli.command.ask;

import effectledger.cli.command.ServerOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.print.AuditText;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.rules.RulesReader;
import effectledger.formats.source.Wording;
import effectledger.replay.answers.Document;
import effectledger.replay.audit.Audit;
import effectledger.replay.audit.Auditor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "audit",
        description = {
            "Hold recorded matches against rules: what differs, whom to suspect, and how much the rules cover.",
            "Exits with 1 if there is a finding."
        },
        footer = {
            "  ledger audit raid.fight --rules rules.yaml",
            "  ledger audit playtest/*.jsonl --rules rules.yaml --json"
        })
public final class AuditCommand extends Subcommand {
    @CommandLine.Parameters(
            paramLabel = "FIGHT",
            arity = "1..*",
            description = "A .fight file, a .jsonl file of commands, or the id of a match on the server."
                    + " Several are summed up.")
    List<String> fights = new ArrayList<>();

    @Option(
            names = "--rules",
            paramLabel = "RULES",
            description = "A rules file. It is not published. The default is the rules that each match started with.")
    @Nullable
    Path rulesFile;

    @Mixin
    ServerOptions remote = new ServerOptions();

    public AuditCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException {
        Plugins plugins = Plugins.discover();
        Rulebook book = rulesFile == null
                ? null
                : Rulebook.compile(RulesReader.read(rulesFile).rules(), plugins);
        Auditor auditor = new Auditor(book, plugins);
        List<String> named = fights.stream().distinct().toList();
        new CommandFileRuns(terminal, "Auditing", "audited").run(named, null, auditor::begin);
        for (String fight :
                named.stream().filter(CommandFileRuns.IS_COMMAND_FILE.negate()).toList()) {
            try (Progress progress = Progress.of(terminal, "Auditing " + Wording.shorten(fight))) {
                remote.source(session, fight).read(auditor::add);
            }
        }
        Audit audit = auditor.result();
        print(Document.of(audit), new AuditText(terminal)::print);
        return audit.findingTotal() > 0 ? Failure.CHECK_FAILED : Failure.NONE;
    }
}
