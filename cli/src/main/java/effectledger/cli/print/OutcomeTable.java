package effectledger.cli.print;

import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.whatif.Outcome;
import effectledger.replay.whatif.WhatIfSummary;
import java.math.RoundingMode;

/** One what-if over many fights: a row for each, then their sum. */
public final class OutcomeTable {
    private final Terminal terminal;
    private final TextTable table;

    public OutcomeTable(Terminal terminal) {
        this.terminal = terminal;
        this.table =
                new TextTable(terminal, "MATCH", ">PARTS AT", ">SURVIVE", ">DIE", ">DIFFERENCES", ">NEWLY REFUSED");
    }

    public void row(Outcome outcome) {
        Outcome.Divergence first = outcome.firstDivergence();
        table.row(
                outcome.match(),
                first == null ? "never" : time(first.tMicros()),
                text(outcome.fateCounts().getOrDefault("survives", 0L)),
                text(outcome.fateCounts().getOrDefault("dies", 0L)),
                text(outcome.differenceCount()),
                text(outcome.newlyRefusedCount()));
    }

    public void sumUp(WhatIfSummary summary, String change) {
        table.close();
        terminal.blank();
        terminal.line(summary.diverged() + " of " + Phrases.count(summary.matches(), "match")
                + " would run differently " + change + ".");
        terminal.line("Actors who now survive: %s; now die: %s; die earlier: %s; die later: %s."
                .formatted(summary.survive(), summary.die(), summary.dieEarlier(), summary.dieLater()));
        terminal.line("Commands now refused: %s; no longer refused: %s."
                .formatted(summary.newlyRefused(), summary.newlyAccepted()));
        try (TextTable shifts = new TextTable(terminal, "ATTRIBUTE AT THE END", ">ACTORS", ">MEAN CHANGE").indented()) {
            for (Outcome.AttributeShift shift : summary.attributes()) {
                String mean = Cells.plain(Cells.decimal(shift.meanChange()).setScale(3, RoundingMode.HALF_EVEN));
                shifts.row(shift.attribute(), text(shift.actors()), mean);
            }
        }
        if (summary.balance().before().matches() == summary.matches()) {
            new BalanceShiftText(terminal, summary.balance()).print();
        } else {
            terminal.line("The server is too old to sum up time to kill, effects and archetypes.");
        }
        WhatIfReach.print(terminal, summary.coverage(), summary.timersRun(), summary.limits());
    }
}
