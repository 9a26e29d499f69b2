package effectledger.formats.scenario;

import effectledger.engine.Commands;
import effectledger.formats.source.Place;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Rules;
import java.util.ArrayList;
import java.util.List;

/**
 * One document of a scenario file: rules, and a match played under them with what must be true along the way.
 *
 * @param start the match's first command, which names the rules by their hash unless the scenario has none
 * @param steps each has one command, numbered from 2; that of an {@code expect} is an {@code advance}
 */
public record Scenario(String name, Place place, Rules rules, Command start, List<Step> steps) {
    /** All of its commands under another match id, from its {@code start} to an {@code end}, ready to be sent. */
    public List<Command> commands(String match) {
        List<Command> commands = new ArrayList<>();
        commands.add(start);
        steps.forEach(step -> commands.add(step.command()));
        if (commands.stream().noneMatch(command -> command.getType() == CommandType.end)) {
            Command end = Commands.of(match, CommandType.end);
            end.setSeq(commands.size() + 1L);
            commands.add(end);
        }
        return commands.stream()
                .map(command -> Command.newBuilder(command).setMatch(match).build())
                .toList();
    }
}
