package effectledger.cli.print;

import effectledger.cli.terminal.Terminal;
import effectledger.replay.whatif.ChangedFights;
import effectledger.replay.whatif.Coverage;
import effectledger.replay.whatif.WhatIfSummary;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far a what-if's answer reaches: what it worked out, which timers it ran, and what it could not try. */
public final class WhatIfReach {
    private WhatIfReach() {}

    /** Beside tables, whose output it must keep out of. */
    public static void note(Terminal terminal, ChangedFights fights) {
        WhatIfSummary summary = fights.summary();
        lines(summary.coverage(), summary.timersRun(), summary.limits()).forEach(terminal::note);
        if (summary.newlyRefused() > 0) {
            terminal.note("The patch refuses " + Phrases.count(summary.newlyRefused(), "more command")
                    + ". \"ledger what-if FIGHT\" says why.");
        }
        if (fights.ignoredAdoptions() > 0) {
            terminal.note(
                    "The changed fights leave out " + Phrases.count(fights.ignoredAdoptions(), "adopted observation")
                            + ". To compare like with like, give --rules the old rules too.");
        }
    }

    static void print(Terminal terminal, @Nullable Coverage coverage, List<String> timersRun, List<String> limits) {
        List<String> lines = lines(coverage, timersRun, limits);
        if (!lines.isEmpty()) {
            terminal.blank();
        }
        lines.forEach(terminal::line);
    }

    private static List<String> lines(@Nullable Coverage coverage, List<String> timersRun, List<String> limits) {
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
        return lines;
    }
}
