package effectledger.formats.unreal.importer;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.formats.rules.RulesReader;
import effectledger.formats.scenario.ScenarioReader;
import effectledger.formats.scenario.ScenarioRunner;
import effectledger.formats.unreal.project.LeftOut;
import effectledger.schemas.Rules;
import effectledger.testkit.unreal.TestProject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** An import's summary and the text that it wrote. */
record Imported(ImportedProject summary, String yaml) {
    static Imported of(TestProject project, String... trusted) {
        return of(project.folder(), project.folder().resolve("Rules"), trusted);
    }

    static Imported of(Path project, Path out, String... trusted) {
        ImportedProject summary = UnrealImport.run(project, out, List.of(trusted), assets -> {});
        try {
            return new Imported(summary, Files.readString(Path.of(summary.rules())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The lines under an effect or an ability, without their indent. */
    String under(String name) {
        assertThat(yaml).contains("\n  " + name + ":");
        return yaml.lines()
                .dropWhile(line -> !line.startsWith("  " + name + ":"))
                .skip(1)
                .takeWhile(line -> line.startsWith("    "))
                .map(line -> line.substring(4) + "\n")
                .collect(Collectors.joining());
    }

    String why(String name) {
        return summary.leftOut().stream()
                .filter(left -> left.name().equals(name))
                .map(LeftOut::reason)
                .collect(Collectors.joining("; "));
    }

    Rules rules() {
        return RulesReader.read(Path.of(summary.rules())).rules();
    }

    void passes(String steps) throws IOException {
        Path file = Path.of(summary.rules()).resolveSibling("scenario.yaml");
        Files.writeString(file, "name: imported\nrules: rules.yaml\nsteps:\n" + steps);
        assertThat(ScenarioRunner.run(ScenarioReader.read(file).get(0)).failures())
                .isEmpty();
    }
}
