package effectledger.benchmarks.workloads;

import effectledger.schemas.Command;
import effectledger.schemas.Rules;
import java.util.ArrayList;
import java.util.List;

/** Commands to measure with. Two workloads made alike give the same commands. */
public interface Workload {
    Rules rules();

    /** What brings its matches to a steady state. It is never timed. */
    List<Command> setUp();

    /** The next commands: about so many. */
    List<Command> next(int count);

    /** The set-up, and about so many commands after it. */
    default List<Command> first(int count) {
        List<Command> commands = new ArrayList<>(setUp());
        commands.addAll(next(count));
        return commands;
    }
}
