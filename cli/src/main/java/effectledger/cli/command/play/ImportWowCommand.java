package effectledger.cli.command.play;

import effectledger.cli.command.Subcommand;
import effectledger.cli.print.Cells;
import effectledger.cli.print.Phrases;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.TextTable;
import effectledger.formats.wow.ImportSummary;
import effectledger.formats.wow.ImportedMatch;
import effectledger.formats.wow.WowImport;
import effectledger.replay.answers.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "wow",
        description = "Write rules.yaml, and one command file for each fight in a World of Warcraft combat log.",
        footer = {
            "  ledger import wow WoWCombatLog.txt --out raid",
            "  ledger send raid/*.jsonl --rules raid/rules.yaml"
        })
public final class ImportWowCommand extends Subcommand {
    @CommandLine.Parameters(paramLabel = "LOG", description = "The log, gzipped or not.")
    Path log = Path.of("");

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "The folder to write to.")
    Path folder = Path.of("");

    record Fight(
            String match,
            String title,
            @Nullable String outcome,
            String file,
            long commands,
            int actors,
            long durationMicros) {
        static Fight of(ImportedMatch match) {
            return new Fight(
                    match.match(),
                    match.title(),
                    match.outcome(),
                    match.file().toString(),
                    match.commands(),
                    match.actors(),
                    match.durationMicros());
        }
    }

    record Imported(String rules, List<Fight> matches, long lines, Map<String, Long> unused) {}

    public ImportWowCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        ImportSummary summary;
        try (Progress progress =
                Progress.ofBytes(terminal, "Importing", log.toFile().length())) {
            summary = WowImport.run(log, folder, progress::stepTo);
        }
        warn(summary.warnings());
        List<Fight> fights = summary.matches().stream().map(Fight::of).toList();
        Imported imported = new Imported(summary.rules().toString(), fights, summary.lines(), summary.unused());
        print(Document.of(imported), told -> {
            matches(imported);
            unused(imported);
        });
        return Failure.NONE;
    }

    private void matches(Imported imported) {
        List<Fight> matches = imported.matches();
        terminal.line("Wrote " + imported.rules() + " and " + Phrases.count(matches.size(), "match") + ":");
        try (TextTable table =
                new TextTable(terminal, "FILE", "FIGHT", "OUTCOME", ">SECONDS", ">ACTORS", ">COMMANDS").indented()) {
            matches.forEach(match -> table.row(
                    match.file(),
                    match.title(),
                    Cells.text(match.outcome()),
                    Cells.time(match.durationMicros()),
                    Cells.text(match.actors()),
                    Cells.text(match.commands())));
        }
    }

    private void unused(Imported imported) {
        long unused =
                imported.unused().values().stream().mapToLong(Long::longValue).sum();
        terminal.blank();
        terminal.line("Of " + Phrases.count(imported.lines(), "line") + ", there was no use for "
                + String.format(Locale.ROOT, "%,d", unused) + (unused == 0 ? "." : ":"));
        try (TextTable table = new TextTable(terminal, "KIND", ">LINES").indented()) {
            imported.unused().entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .forEach(kind -> table.row(kind.getKey(), kind.getValue().toString()));
        }
    }
}
