package effectledger.cli.command.ask;

import effectledger.cli.print.Phrases;
import effectledger.cli.send.CommandFiles;
import effectledger.cli.terminal.Terminal;
import effectledger.engine.Admission;
import effectledger.engine.LocalRun;
import effectledger.formats.source.Wording;
import effectledger.schemas.Command;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the matches of those FIGHT arguments that are files of commands, and warns of what is rejected. */
final class CommandFileRuns {
    static final Predicate<String> IS_COMMAND_FILE =
            Pattern.compile("(?i)\\.(jsonl?|ndjson)$").asPredicate();

    private static final int REJECTS_SHOWN = 20;

    /** Makes the run of a match, and gives it the first command. */
    interface Beginning {
        LocalRun begin(Command first, BiConsumer<Command, Admission.Rejected> onRejected);
    }

    private final Terminal terminal;
    private final String task;
    private final String done;
    private long rejected;

    /** @param done what a rejected command is not, such as "audited" */
    CommandFileRuns(Terminal terminal, String task, String done) {
        this.terminal = terminal;
        this.task = task;
        this.done = done;
    }

    /**
     * The files are read as one, since a match may go on in a later file.
     *
     * @param rulesHash the rules of the start that is supplied for a match with none; null to supply nothing
     */
    void run(List<String> fights, @Nullable String rulesHash, Beginning beginning) {
        List<Path> files = fights.stream().filter(IS_COMMAND_FILE).map(Path::of).toList();
        Map<String, LocalRun> runs = new LinkedHashMap<>();
        new CommandFiles(files, rulesHash, terminal).forEach(task, (command, place) -> {
            LocalRun run = runs.get(command.getMatch());
            if (run == null) {
                runs.put(command.getMatch(), beginning.begin(command, this::reject));
            } else {
                run.accept(command);
            }
        });
        runs.values().forEach(LocalRun::finish);
        if (rejected > REJECTS_SHOWN) {
            terminal.note("and " + Phrases.count(rejected - REJECTS_SHOWN, "more rejected command"));
        }
    }

    private void reject(Command command, Admission.Rejected why) {
        if (++rejected <= REJECTS_SHOWN) {
            terminal.note("warning: command " + command.getSeq() + " of " + Wording.quote(command.getMatch())
                    + " is rejected (" + why.reason() + "), and not " + done + ": " + why.detail() + ".");
        }
    }
}
