package effectledger.cli.print;

import effectledger.cli.terminal.Table;
import effectledger.cli.terminal.Terminal;
import java.util.List;

/** The first findings of one match. */
public record FindingTable(Terminal terminal, Names names) {
    private static final int MOST_SHOWN = 20;

    /** Prints those given, of {@code total} in all. */
    public void print(List<Doc> findings, long total) {
        if (total == 0) {
            terminal.line("No findings.");
            return;
        }
        terminal.line(Phrases.count(total, "finding") + ", where the game claimed what the rules do not bear out:");
        try (Table table =
                new Table(terminal, ">SEQ", ">T", "KIND", "ACTOR", ">EXPECTED", ">CLAIMED", "ABOUT").indented()) {
            findings.stream()
                    .limit(MOST_SHOWN)
                    .forEach(finding -> table.row(
                            finding.text("seq"),
                            finding.time("t"),
                            finding.text("kind"),
                            names.in(finding, "actor"),
                            finding.text("expected"),
                            finding.text("claimed"),
                            EventWords.about(finding)));
        }
        if (total > MOST_SHOWN) {
            terminal.line("  \"ledger events FIGHT --type Finding\" lists them all.");
        }
    }
}
