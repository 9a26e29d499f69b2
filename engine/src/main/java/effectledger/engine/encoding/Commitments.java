package effectledger.engine.encoding;

import effectledger.engine.Commands;
import effectledger.engine.Conventions;
import effectledger.schemas.Command;
import effectledger.schemas.Commitment;
import effectledger.schemas.Event;
import effectledger.schemas.binary.BinaryRecord;
import effectledger.schemas.binary.Output;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the chain covers in place of a salted command's player and {@code meta}. A salted command is hashed in the form
 * that erasing gives it, so erasing changes no hash. Any other is hashed as it stands, so nothing can be added to an
 * erased one.
 */
public final class Commitments {
    /** The match and {@code seq} keep two commitments apart, even if a game gives a player the same salt each time. */
    private static final long COMMITTED_FIELDS = Stream.of("match", "seq", "meta", "player", "salt")
            .mapToLong(name -> 1L << Command.getClassSchema().getField(name).pos())
            .sum();

    private Commitments() {}

    public static boolean canErase(Command command) {
        return command.getSalt() != null && command.getCommitment() == null;
    }

    /** Whether the hash leaves out the command's {@code meta}, so that no hashed field may copy it. */
    public static boolean hidesMeta(Command command) {
        return command.getSalt() != null || command.getCommitment() != null;
    }

    /** A copy with its command erased, or the event itself if it carries none that can be. */
    public static Event erased(Event event) {
        Command command = event.getCommand();
        if (command == null || !canErase(command)) {
            return event;
        }
        Event erased = copyInto(new Event(), event);
        erased.setCommand(erased(command));
        return erased;
    }

    /** A pet's {@code owner} stays: it is an actor's id, and others' results depend on it. */
    public static Command erased(Command salted) {
        String owner = salted.getMeta().get(Conventions.OWNER_KEY);
        Command erased = copyInto(Commands.of(salted.getMatch(), salted.getType()), salted);
        erased.setPlayer(null);
        erased.setMeta(owner == null ? Map.of() : Map.of(Conventions.OWNER_KEY, owner));
        erased.setSalt(null);
        erased.setCommitment(new Commitment(digest(salted), salted.getPlayer() != null));
        return erased;
    }

    private static String digest(Command salted) {
        Output out = EncodingBuffer.bytes();
        salted.writeCanonical(out, salted.fieldsSet() & COMMITTED_FIELDS);
        return HexFormat.of().formatHex(EncodingBuffer.sha256(out));
    }

    private static <T extends BinaryRecord> T copyInto(T copy, T original) {
        int fields = original.getSchema().getFields().size();
        for (int position = 0; position < fields; position++) {
            copy.put(position, original.get(position));
        }
        return copy;
    }
}
