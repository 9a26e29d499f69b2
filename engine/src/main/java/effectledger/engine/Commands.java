package effectledger.engine;

import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.List;
import java.util.Map;

/** Makes commands without the cost of Avro's builder, which copies every default. */
public final class Commands {
    private Commands() {}

    /** A command with every optional field absent. Its collections are empty and immutable: replace them. */
    public static Command of(String match, CommandType type) {
        Command command = new Command();
        command.setMatch(match);
        command.setType(type);
        command.setMeta(Map.of());
        command.setRolls(List.of());
        command.setAttributes(Map.of());
        command.setTags(List.of());
        command.setAbilities(List.of());
        command.setSetByCaller(Map.of());
        command.setGrantTags(List.of());
        command.setMatching(List.of());
        command.setAdd(List.of());
        command.setRemove(List.of());
        command.setTargets(List.of());
        return command;
    }
}
