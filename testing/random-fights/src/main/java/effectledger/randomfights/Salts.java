package effectledger.randomfights;

import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Makes a {@link RandomFight} or {@link RandomRecording} erasable. They have no salts, so that a release can run them. */
public final class Salts {
    private Salts() {}

    /** Gives each spawn and sync a salt, and each that has a player a name that follows from the id. */
    public static List<Command> added(List<Command> commands, long seed) {
        Random random = new Random(seed);
        return commands.stream()
                .map(command -> command.getType() == CommandType.spawn || command.getType() == CommandType.sync
                        ? salted(command, random)
                        : command)
                .toList();
    }

    public static String nameOf(String player) {
        return "Sir " + new StringBuilder(player).reverse();
    }

    private static Command salted(Command command, Random random) {
        Map<String, String> meta = new HashMap<>(command.getMeta());
        if (command.getPlayer() != null) {
            meta.put("name", nameOf(command.getPlayer()));
        }
        return Command.newBuilder(command)
                .setMeta(meta)
                .setSalt(HexFormat.of().toHexDigits(random.nextLong()))
                .build();
    }
}
