package effectledger.formats.scenario;

import static effectledger.formats.source.Wording.quote;

import effectledger.engine.Rulebook;
import effectledger.formats.rules.RulesReader;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Yaml;
import effectledger.formats.source.YamlNode;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import effectledger.formats.source.YamlNode.Sequence;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.Rules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads scenario files. A key or a name that it does not know is an error, so that no check is silently skipped. */
public final class ScenarioReader {
    private static final List<String> KEYS = List.of("name", "rules", "start", "steps");

    private ScenarioReader() {}

    /** The file's scenarios, at least one, or {@link BadInput}. */
    public static List<Scenario> read(Path file) {
        List<YamlNode> documents = Yaml.read(file);
        if (documents.isEmpty()) {
            throw new BadInput(Place.of(file.toString()), "the file holds no scenario. Give it rules and steps.");
        }
        return documents.stream().map(document -> scenario(document, file)).toList();
    }

    private static Scenario scenario(YamlNode node, Path file) {
        Mapping document = ScenarioNodes.map(node, "a scenario");
        ScenarioNodes.allowOnly(document, KEYS, "a scenario");
        YamlNode name = document.get("name");
        YamlNode named = document.get("rules");
        Rules rules = named == null ? Rulebook.EMPTY.model() : rules(named, file);
        Command start = StepCommand.start(
                document.get("start"), document.place(), named == null ? null : Rulebook.hashOf(rules));
        StepReader reader = new StepReader(new Vocabulary(rules, start.getAuthority() == Authority.game));
        YamlNode listed = ScenarioNodes.required(document, "steps", "a scenario");
        if (!(listed instanceof Sequence items) || items.items().isEmpty()) {
            throw new BadInput(listed.place(), "\"steps\" must be a list of at least one step.");
        }
        List<Step> steps = new ArrayList<>();
        for (YamlNode item : items.items()) {
            steps.add(reader.step(steps.size() + 1, item));
        }
        return new Scenario(
                name == null ? document.place().toString() : ScenarioNodes.text(name, "\"name\""),
                document.place(),
                rules,
                start,
                List.copyOf(steps));
    }

    private static Rules rules(YamlNode node, Path file) {
        if (!(node instanceof Scalar path)) {
            return RulesReader.read(node, file).rules();
        }
        if (path.text().contains("\0") || !Files.isRegularFile(file.resolveSibling(path.text()))) {
            throw new BadInput(
                    node.place(),
                    "there is no rules file " + quote(path.text()) + ". Give its path from this file's folder.");
        }
        return RulesReader.read(file.resolveSibling(path.text())).rules();
    }
}
