package effectledger.engine;

import effectledger.engine.order.CommandShapes;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.List;
import java.util.Optional;

/** Whether a command is well formed: what can be told with no rules and no state. One that is not is rejected. */
public final class CommandForm {
    private CommandForm() {}

    /** The Avro names of the fields that a type may have. */
    public static List<String> fieldsOf(CommandType type) {
        return CommandShapes.fieldsOf(type);
    }

    /** The command's type, or its first field, if the first version of the semantics has no use for it there. */
    public static Optional<String> laterPartOf(Command command) {
        return Optional.ofNullable(CommandShapes.laterPartOf(command));
    }

    /** The first thing wrong with the command and its fix, if anything is. */
    public static Optional<String> problem(Command command) {
        return CommandShapes.problem(command);
    }

    /** The same for a command that an event carries. Unlike one that a game sends, it may have been erased. */
    public static Optional<String> problemOnRecord(Command command) {
        return CommandShapes.problemOnRecord(command);
    }
}
