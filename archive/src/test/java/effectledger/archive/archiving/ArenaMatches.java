package effectledger.archive.archiving;

import effectledger.engine.Commands;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Rules;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Matches to archive, played under the arena's rules. */
final class ArenaMatches {
    static final Rules RULES =
            RulesReader.read(Checkout.ARENA.resolve("rules.yaml")).rules();

    private ArenaMatches() {}

    /** How many events make whole commands, and at least that many. */
    static int wholeCommands(List<Event> events, int atLeast) {
        return Math.toIntExact(events.stream()
                .filter(event -> event.getSeq() >= atLeast && event.getLastOfCommand())
                .findFirst()
                .orElseThrow()
                .getSeq());
    }

    /** The example, with that player as its cheat. */
    static List<Event> cheating(String match, String player) {
        List<Command> commands = CommandReader.readAll(Checkout.ARENA.resolve("cheating.jsonl"), null);
        for (Command command : commands) {
            command.setMatch(match);
            if ("p-2002".equals(command.getPlayer())) {
                command.setPlayer(player);
                command.setMeta(Map.of("name", "Name of " + player));
                command.setSalt("0123456789abcdef0123456789abcdef");
            }
        }
        return Played.of(RULES, commands).events();
    }

    static List<Event> brawl(String match, int effects) {
        List<Command> commands = new ArrayList<>();
        commands.add(Commands.of(match, CommandType.start));
        commands.get(0).setRules("arena");
        commands.add(Commands.of(match, CommandType.spawn));
        commands.get(1).setActor("mage");
        commands.get(1).setArchetype("Mage");
        commands.get(1).setPlayer("p-" + match);
        for (int i = 0; i < effects; i++) {
            Command apply = Commands.of(match, CommandType.apply);
            apply.setEffect("Mend");
            apply.setTarget("mage");
            commands.add(apply);
        }
        commands.add(Commands.of(match, CommandType.end));
        for (int i = 0; i < commands.size(); i++) {
            commands.get(i).setSeq(i + 1L);
        }
        return Played.of(RULES, commands).events();
    }

    static ArchivedMatch withLostFile(List<Event> events) {
        Event last = events.get(events.size() - 1);
        String name = "fights/lost-" + last.getMatch() + ".fight";
        return ArchivedMatch.newBuilder()
                .setMatch(last.getMatch())
                .setFiles(List.of(new ArchivedFile(name, 1_000L, last.getHash(), 1L, last.getSeq(), last.getHash())))
                .setLastSeq(last.getSeq())
                .setLastHash(last.getHash())
                .setEnded(last.getType() == EventType.MatchEnded)
                .build();
    }
}
