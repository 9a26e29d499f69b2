package effectledger.cli.command.ask;

import effectledger.cli.command.ServerOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.print.AuditText;
import effectledger.cli.print.Phrases;
import effectledger.cli.send.CommandFiles;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.engine.Admission;
import effectledger.engine.LocalRun;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.rules.RulesReader;
import effectledger.formats.source.Wording;
import effectledger.replay.answers.Document;
import effectledger.replay.audit.Audit;
import effectledger.replay.audit.Auditor;
import effectledger.schemas.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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
    private static final Predicate<String> IS_COMMAND_FILE =
            Pattern.compile("(?i)\\.(jsonl?|ndjson)$").asPredicate();
    private static final int REJECTS_SHOWN = 20;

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

    private long rejected;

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
        addCommandFiles(named.stream().filter(IS_COMMAND_FILE).map(Path::of).toList(), auditor);
        for (String fight : named.stream().filter(IS_COMMAND_FILE.negate()).toList()) {
            try (Progress progress = Progress.of(terminal, "Auditing " + Wording.shorten(fight))) {
                remote.source(session, fight).read(auditor::add);
            }
        }
        Audit audit = auditor.result();
        print(Document.of(audit), new AuditText(terminal)::print);
        return audit.findingTotal() > 0 ? Failure.CHECK_FAILED : Failure.NONE;
    }

    /** They are read as one, since a match may go on in a later file. */
    private void addCommandFiles(List<Path> files, Auditor auditor) {
        Map<String, LocalRun> runs = new LinkedHashMap<>();
        new CommandFiles(files, null, terminal).forEach("Auditing", (command, place) -> {
            LocalRun run = runs.get(command.getMatch());
            if (run == null) {
                runs.put(command.getMatch(), auditor.begin(command, this::reject));
            } else {
                run.accept(command);
            }
        });
        runs.values().forEach(LocalRun::finish);
        if (rejected > REJECTS_SHOWN) {
            terminal.note("and " + Phrases.count(rejected - REJECTS_SHOWN, "more rejected command"));
        }
    }

    private void reject(Command command, Admission.Rejected why) {
        if (++rejected <= REJECTS_SHOWN) {
            terminal.note("warning: command " + command.getSeq() + " of " + Wording.quote(command.getMatch())
                    + " is rejected (" + why.reason() + "), and not audited: " + why.detail() + ".");
        }
    }
}
