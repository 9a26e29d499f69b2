package effectledger.cli.command.ask;

import effectledger.cli.command.Subcommand;
import effectledger.cli.fight.FightSource;
import effectledger.cli.print.Phrases;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.answers.Document;
import effectledger.replay.cases.CaseFile;
import effectledger.replay.cases.CaseWriter;
import effectledger.replay.file.FightFile;
import effectledger.replay.file.FightWriter;
import effectledger.replay.file.SigningKeys;
import effectledger.replay.tables.ParquetFolder;
import effectledger.replay.whatif.Change;
import effectledger.replay.whatif.ChangedFights;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        customSynopsis = {
            "ledger export FIGHT --out X.fight [--sign KEY]",
            "       ledger export --player P --out X.case [--sign KEY] [FIGHT...]",
            "       ledger export --parquet DIR [FIGHT...] [--rules PATCH]"
        },
        description = {
            "Write a self-contained fight file, a player's case, or Parquet tables.",
            "With --rules, a case's summary audits its recorded matches, and tables hold what would have been."
        },
        footer = {
            "  ledger export cheating --out cheating.fight --sign studio.key",
            "  ledger export --player p-2002 --out p-2002.case --sign studio.key",
            "  ledger export --parquet tables             (again later: adds what is new)",
            "  ledger export --parquet tables duel.fight"
        })
public final class ExportCommand extends Subcommand {
    @CommandLine.Parameters(
            paramLabel = "FIGHT",
            arity = "0..*",
            description =
                    "A .fight file, or the id of a match. For a case or tables, the default is the server's matches.")
    List<String> fights = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FILE", description = "The .fight or .case file to write.")
    @Nullable
    Path out;

    @Option(names = "--sign", paramLabel = "KEY", description = "Sign it with this Ed25519 private key (PEM).")
    @Nullable
    Path key;

    @Option(names = "--parquet", paramLabel = "DIR", description = "The folder of tables to write or add to.")
    @Nullable
    Path parquet;

    @Mixin
    PatchOptions patch = new PatchOptions();

    @Mixin
    FightSelection selection = new FightSelection();

    record Exported(String file, String match, long seq, String hash, boolean signed) {}

    public ExportCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException {
        if (out != null && patch.baseline != null) {
            throw Failure.badInput("--baseline goes with --parquet DIR --rules PATCH.");
        } else if (out != null && parquet == null && CaseFile.hasItsName(out)) {
            writeCase(out);
        } else if (out != null && patch.rules != null) {
            throw Failure.badInput(
                    "--rules is for a case or for tables. Give it with --out X.case or --parquet DIR, or leave it out.");
        } else if (out != null && parquet == null && fights.size() == 1) {
            writeFightFile(selection.remote.source(session, fights.get(0)), out);
        } else if (parquet != null && out == null && key == null) {
            writeTables(parquet);
        } else {
            throw Failure.badInput(
                    "Give one FIGHT with --out X.fight, or --player P with --out X.case (and either with --sign KEY, if you like), or else --parquet DIR.");
        }
        return Failure.NONE;
    }

    private void writeFightFile(FightSource source, Path file) throws IOException {
        PrivateKey signer = key == null ? null : SigningKeys.readPrivate(key);
        FightFile written;
        try (Progress progress = Progress.of(terminal, "Exporting")) {
            written = source.read(fight -> {
                FightWriter.copy(fight, file, signer);
                return FightFile.open(file);
            });
        }
        Exported exported =
                new Exported(file.toString(), written.match(), written.lastSeq(), written.lastHash(), written.signed());
        print(Document.of(exported), told -> {
            terminal.line("Wrote " + file + ": " + exported.match() + ", " + Phrases.count(exported.seq(), "event")
                    + (exported.signed() ? ", signed" : ""));
            terminal.line("hash " + exported.hash());
        });
    }

    private void writeCase(Path file) throws IOException {
        PrivateKey signer = key == null ? null : SigningKeys.readPrivate(key);
        Rulebook rules = patch.rules == null
                ? null
                : Rulebook.compile(RulesReader.read(patch.rules).rules(), Plugins.discover());
        CaseWriter.Written written = new CaseExport(session, selection).write(fights, file, signer, rules);
        print(Document.of(written), told -> {
            terminal.line("Wrote " + file + ": " + told.player() + ", "
                    + Phrases.count(told.matches().size(), "fight")
                    + ", " + Phrases.count(told.findings(), "finding") + " about them, "
                    + (told.signed() ? "signed" : "not signed (--sign KEY signs it)"));
            terminal.line("hash " + told.hash());
        });
    }

    private void writeTables(Path folder) throws IOException {
        Change change = patch.ofTables();
        ChangedFights.reserve(folder, change);
        FightSelection.Loaded loaded;
        long renewed;
        try (ParquetFolder tables = ParquetFolder.open(folder)) {
            loaded = selection.addTo(tables, session, fights, tables::exportedSeq, change);
            renewed = tables.renewedMatches();
        }
        if (renewed > 0) {
            terminal.note("Rewrote " + Phrases.count(renewed, "match")
                    + " that an older version exported, into shared files and with this version's tables.");
        }
        long unchanged = loaded.fights() - loaded.fightsAdded();
        print(
                Document.of(loaded),
                told -> terminal.line("Added " + Phrases.count(loaded.eventsAdded(), "event") + " of "
                        + Phrases.count(loaded.fightsAdded(), "match") + " to " + folder
                        + (unchanged == 0 ? "." : "; " + Phrases.count(unchanged, "match") + " had nothing new.")));
    }
}
