package effectledger.cli.command.ask;

import effectledger.cli.terminal.Failure;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.whatif.Change;
import effectledger.schemas.Rules;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The rules to run fights under, in place of their own. */
final class PatchOptions {
    @Option(
            names = "--rules",
            paramLabel = "PATCH",
            description = "A whole rules file to run the fights under. It is not published.")
    @Nullable
    Path rules;

    @Option(
            names = "--baseline",
            paramLabel = "RULES",
            description = "For recorded matches: the rules that the game followed. Default: those they started with.")
    @Nullable
    Path baseline;

    /** Reads the files. */
    Change change() {
        return new Change(Set.of(), read(rules), read(baseline));
    }

    /** For tables, which hold matches as they were unless there is a patch. */
    @Nullable
    Change ofTables() {
        if (rules == null && baseline != null) {
            throw Failure.badInput("--baseline needs --rules PATCH, the rules to try in its place.");
        }
        return rules == null ? null : change();
    }

    private static @Nullable Rules read(@Nullable Path file) {
        return file == null ? null : RulesReader.read(file).rules();
    }
}
