package effectledger.cli.command.play;

import effectledger.cli.command.Subcommand;
import effectledger.cli.print.ImportedProjectText;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.formats.unreal.importer.ImportedProject;
import effectledger.formats.unreal.importer.UnrealImport;
import effectledger.replay.answers.Document;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "unreal",
        description = "Write rules.yaml from an Unreal project's effects, abilities and tables. It needs no editor.",
        footer = {"  ledger import unreal MyGame --out rules", "  ledger check rules/rules.yaml"})
public final class ImportUnrealCommand extends Subcommand {
    @CommandLine.Parameters(paramLabel = "PROJECT", description = "The folder that holds the .uproject file.")
    Path project = Path.of("");

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description = "The folder to write to. Its additions.yaml is yours, and is kept.")
    Path folder = Path.of("");

    @Option(
            names = "--trust",
            paramLabel = "CLASS",
            split = ",",
            description =
                    "A C++ parent or a component of your own that changes nothing, so its effects can be checked.")
    List<String> trusted = new ArrayList<>();

    public ImportUnrealCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        ImportedProject imported;
        try (Progress progress = Progress.of(terminal, "Reading assets")) {
            imported = UnrealImport.run(project, folder, trusted, progress::stepTo);
        }
        print(Document.of(imported), new ImportedProjectText(terminal)::print);
        return Failure.NONE;
    }
}
