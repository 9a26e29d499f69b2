package effectledger.formats.json;

import effectledger.engine.CommandForm;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.io.StringReader;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** One command as JSON. What {@link #text} writes, {@link #parse} reads back as an equal command. */
public final class CommandJson {
    private CommandJson() {}

    /** The fields that are set, with {@code t} in seconds and {@code startedAt} in ISO 8601. */
    public static ObjectNode of(Command command) {
        ObjectNode json = RecordJson.of(command);
        json.remove(List.of("noTags", "noAbilities"));
        if (!command.getAdopt()) {
            json.remove("adopt");
        }
        if (!command.getMore()) {
            json.remove("more");
        }
        if (command.getNoTags() && command.getType() == CommandType.sync) {
            json.putArray("tags");
        } else if (command.getNoTags()
                && describesAnInstance(command)
                && command.getGrantTags().isEmpty()) {
            json.putArray("grantTags");
        } else if (command.getNoTags()) {
            json.put("noTags", true);
        }
        if (command.getNoAbilities()) {
            json.putArray("abilities");
        }
        if (command.getStartedAt() != null) {
            json.put("startedAt", Instant.ofEpochMilli(command.getStartedAt()).toString());
        }
        for (String bulky : new String[] {"rolls", "meta"}) {
            if (json.has(bulky)) {
                json.set(bulky, json.remove(bulky));
            }
        }
        return json;
    }

    /**
     * Takes note that the JSON gave this field. In Avro a {@code sync}'s {@code tags} and {@code abilities} cannot be
     * null, so empty means unknown there, and a flag says that the actor has none. The same goes for the
     * {@code grantTags} of a recorded {@code apply}. Call it once the whole command is read.
     */
    static void noteIfEmpty(Command command, String field) {
        if (field.equals("grantTags")
                && describesAnInstance(command)
                && command.getGrantTags().isEmpty()) {
            command.setNoTags(true);
        }
        if (command.getType() != CommandType.sync) {
            return;
        }
        if (field.equals("tags") && command.getTags().isEmpty()) {
            command.setNoTags(true);
        } else if (field.equals("abilities") && command.getAbilities().isEmpty()) {
            command.setNoAbilities(true);
        }
    }

    /** Only a recorded match has these fields, so a released program's commands read as they always did. */
    private static boolean describesAnInstance(Command command) {
        return command.getType() == CommandType.apply
                && (command.getStackCount() != null || command.getModifiers() != null);
    }

    /** One line, with no line break at its end. */
    public static String text(Command command) {
        return Json.text(of(command));
    }

    /** The well-formed command that the text holds, with no defaults filled in, or {@link BadInput}. */
    public static Command parse(String json) {
        CommandParser parser = new CommandParser(new StringReader(json), line -> Place.of("command"));
        Command command = parser.next();
        if (command == null || parser.next() != null) {
            throw new BadInput(parser.place(), "give exactly one command.");
        }
        return wellFormed(command, parser.place());
    }

    /** The command itself if the ledger would take it; otherwise {@link BadInput} at the given place. */
    public static Command wellFormed(Command command, Place place) {
        if (command.getMatch().isEmpty()) {
            throw new BadInput(place, "this command names no match. Add one, such as \"match\": \"m1\".");
        }
        CommandForm.problem(command).ifPresent(problem -> {
            throw new BadInput(place, problem.endsWith(".") ? problem : problem + ".");
        });
        return command;
    }
}
