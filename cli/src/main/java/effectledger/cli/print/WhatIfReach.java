package effectledger.cli.print;

import effectledger.cli.terminal.Terminal;
import effectledger.replay.whatif.Coverage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far a what-if's answer reaches: what it worked out, which timers it ran, and what it could not try. */
final class WhatIfReach {
    private WhatIfReach() {}

    static void print(Terminal terminal, @Nullable Coverage coverage, List<String> timersRun, List<String> limits) {
        List<String> lines = new ArrayList<>();
        if (coverage != null && coverage.share() != null) {
            long all = coverage.decidedAgain() + coverage.carriedOver();
            // Rounded down, so that 100% means all.
            lines.add("The rules decided %d%% again: %s of %s with results.%s"
                    .formatted(
                            100 * coverage.decidedAgain() / all,
                            Cells.whole(coverage.decidedAgain()),
                            Phrases.count(all, "recorded command"),
                            coverage.carriedOver() == 0 ? "" : " The rest did what they did in the game."));
        }
        if (!timersRun.isEmpty()) {
            lines.add(
                    "The ledger ran the changed timers of " + String.join(", ", timersRun) + " in place of the game.");
        }
        lines.addAll(limits);
        if (!lines.isEmpty()) {
            terminal.blank();
        }
        lines.forEach(terminal::line);
    }
}
