package effectledger.cli.command.rules;

import effectledger.cli.command.Subcommand;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.formats.rules.RulesReader;
import effectledger.formats.scenario.ScenarioResult;
import effectledger.formats.scenario.ScenarioRunner;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.replay.answers.AnswerJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "test",
        description = {
            "Run scenario files, with no server.",
            "The last line is \"N passed, N failed\". Exits with 1 if a scenario fails, and 2 if a file is at fault."
        },
        footer = {"  ledger test scenarios/*.yaml", "  ledger test scenarios --verbose"})
public final class TestCommand extends Subcommand {
    @CommandLine.Parameters(
            paramLabel = "SCENARIO",
            arity = "1..*",
            description = "A scenario file, or a folder for its .yaml and .yml files, less those that hold rules.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--verbose", description = "Name each scenario that passes, too.")
    boolean verbose;

    private int passed;
    private int failed;
    private boolean anyBadFile;

    record Result(String file, long line, String name, boolean ok, List<LocatedProblem> failures) {}

    record Totals(int passed, int failed) {}

    public TestCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            files.addAll(Files.isDirectory(path) ? scenariosIn(path) : List.of(path));
        }
        Progress.forEach(terminal, "Testing", files, this::test);
        terminal.line(json ? AnswerJson.text(new Totals(passed, failed)) : passed + " passed, " + failed + " failed");
        return anyBadFile ? Failure.BAD_INPUT : failed > 0 ? Failure.CHECK_FAILED : Failure.NONE;
    }

    private static List<Path> scenariosIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> files = entries.filter(file -> file.toString().matches("(?is).*\\.ya?ml"))
                    .filter(file -> !RulesReader.holdsRules(file))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw Failure.badInput(folder + ": there is no .yaml file of scenarios in this folder.");
            }
            return files;
        }
    }

    /** A file that cannot be read counts as one failure, and does not keep the others from running. */
    private void test(Path file) {
        try {
            ScenarioRunner.run(file).forEach(this::tell);
        } catch (BadInput e) {
            e.problems().forEach(problem -> terminal.note(problem.toString()));
            anyBadFile = true;
            failed++;
        }
    }

    private void tell(ScenarioResult outcome) {
        if (outcome.passed()) {
            passed++;
        } else {
            failed++;
        }
        Place place = outcome.place();
        if (json) {
            terminal.line(AnswerJson.text(new Result(
                    place.file(),
                    place.line(),
                    outcome.name(),
                    outcome.passed(),
                    LocatedProblem.all(outcome.failures()))));
        } else if (verbose || !outcome.passed()) {
            terminal.line((outcome.passed() ? "ok    " : "FAIL  ") + outcome.name());
            outcome.failures().forEach(failure -> terminal.line("      " + failure));
        }
    }
}
