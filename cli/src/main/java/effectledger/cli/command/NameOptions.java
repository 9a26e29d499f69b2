package effectledger.cli.command;

import effectledger.cli.print.Names;
import picocli.CommandLine.Option;

/** How actors are shown. */
final class NameOptions {
    @Option(names = "--ids", order = 90, description = "Show actors by id, not by the name in their meta.")
    boolean ids;

    Names names() {
        return new Names(ids);
    }
}
