package effectledger.cli.print;

import effectledger.cli.terminal.Table;
import effectledger.cli.terminal.Terminal;
import java.math.RoundingMode;

/** One what-if over many fights: a row for each, then their sum. */
public final class OutcomeTable {
    private final Terminal terminal;
    private final Table table;

    public OutcomeTable(Terminal terminal) {
        this.terminal = terminal;
        this.table = new Table(terminal, "MATCH", ">PARTS AT", ">SURVIVE", ">DIE", ">DIFFERENCES", ">NEWLY REFUSED");
    }

    public void row(Doc outcome) {
        table.row(
                outcome.text("match"),
                Phrases.or(outcome.get("firstDivergence").time("t"), "never"),
                Long.toString(outcome.get("fateCounts").count("survives")),
                Long.toString(outcome.get("fateCounts").count("dies")),
                outcome.text("differenceCount"),
                outcome.text("newlyRefusedCount"));
    }

    public void sumUp(Doc summary, String change) {
        table.close();
        terminal.blank();
        terminal.line(summary.text("diverged") + " of " + Phrases.count(summary.count("matches"), "match")
                + " would run differently " + change + ".");
        terminal.line("Actors who now survive: %s; now die: %s; die earlier: %s; die later: %s."
                .formatted(
                        summary.text("survive"),
                        summary.text("die"),
                        summary.text("dieEarlier"),
                        summary.text("dieLater")));
        terminal.line("Commands now refused: %s; no longer refused: %s."
                .formatted(summary.text("newlyRefused"), summary.text("newlyAccepted")));
        try (Table shifts = new Table(terminal, "ATTRIBUTE AT THE END", ">ACTORS", ">MEAN CHANGE").indented()) {
            for (Doc shift : summary.list("attributes")) {
                String mean = Doc.plain(shift.decimal("meanChange").setScale(3, RoundingMode.HALF_EVEN));
                shifts.row(shift.text("attribute"), shift.text("actors"), mean);
            }
        }
    }
}
