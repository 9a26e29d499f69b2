package effectledger.engine.redecide;

import effectledger.engine.Commands;
import effectledger.engine.order.Nonces;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands to be changed or made up. None has a {@code seq}. */
final class Rewrites {
    private Rewrites() {}

    static Command copy(Command command) {
        Command copy = Nonces.copy(command, null);
        copy.setSeq(null);
        copy.setIfLastSeq(null);
        return copy;
    }

    static Command at(String match, CommandType type, long tMicros) {
        Command command = Commands.of(match, type);
        command.setTMicros(tMicros);
        return command;
    }

    /** A command that selects the instance. */
    static Command about(FoldedInstance instance, String match, CommandType type, long tMicros) {
        Command command = at(match, type, tMicros);
        command.setTarget(instance.owner.id());
        command.setHandle(instance.application().getHandle());
        return command;
    }

    static <T> List<T> listed(@Nullable List<T> items) {
        return items == null ? List.of() : items;
    }
}
