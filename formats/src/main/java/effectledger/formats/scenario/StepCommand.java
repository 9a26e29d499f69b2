package effectledger.formats.scenario;

import effectledger.formats.json.CommandJson;
import effectledger.formats.json.CommandParser;
import effectledger.formats.json.Json;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.YamlNode;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import effectledger.formats.source.YamlNode.Sequence;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.io.StringReader;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Makes a step's command by way of JSON, so that a scenario and a command file accept exactly the same. */
final class StepCommand {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String MATCH = "scenario";
    private static final List<String> START_KEYS = List.of(
            "t",
            "seed",
            "timers",
            "followUps",
            "tolerance",
            "startedAt",
            "meta",
            "rolls",
            "authority",
            "health",
            "deaths");

    private StepCommand() {}

    static Command start(@Nullable YamlNode fields, Place scenario, @Nullable String rulesHash) {
        Mapping given = fields == null || fields.isNull()
                ? new Mapping(scenario, List.of())
                : ScenarioNodes.map(fields, "\"start\"");
        ScenarioNodes.allowOnly(given, START_KEYS, "\"start\"");
        if (rulesHash == null && given.get("authority") == null) {
            throw new BadInput(
                    scenario, "a scenario needs \"rules\", or \"start: {authority: game}\" to record without any.");
        }
        return command(object(given).put("type", "start").put("rules", rulesHash), 1, given.place());
    }

    /** The command that a step spells out. */
    static Command of(Mapping step, long seq) {
        ObjectNode json = object(step);
        json.remove("refused");
        Command command = command(json, seq, step.place());
        if (command.getType() == CommandType.start) {
            throw new BadInput(step.place(), "a scenario starts by itself. Put these fields under its \"start\" key.");
        }
        return command;
    }

    /** The command that moves the clock to an {@code expect} step's time. */
    static Command advance(Mapping step, long seq) {
        return command(object(step).retain("t").put("type", "advance"), seq, step.place());
    }

    private static Command command(ObjectNode json, long seq, Place place) {
        Command command =
                Objects.requireNonNull(new CommandParser(new StringReader(Json.text(json)), line -> place).next());
        if (!command.getMatch().isEmpty() || command.getSeq() != null || command.getIfLastSeq() != null) {
            throw new BadInput(place, "a scenario numbers its own steps. Leave out match, seq and ifLastSeq.");
        }
        command.setMatch(MATCH);
        command.setSeq(seq);
        return CommandJson.wellFormed(command, place);
    }

    private static ObjectNode object(Mapping map) {
        ObjectNode object = NODES.objectNode();
        map.entries().forEach(entry -> object.set(entry.key(), json(entry.value())));
        return object;
    }

    private static JsonNode json(YamlNode node) {
        if (node instanceof Mapping map) {
            return object(map);
        }
        if (node instanceof Sequence list) {
            ArrayNode array = NODES.arrayNode();
            list.items().forEach(item -> array.add(json(item)));
            return array;
        }
        return node.isNull() ? NODES.nullNode() : NODES.stringNode(((Scalar) node).text());
    }
}
