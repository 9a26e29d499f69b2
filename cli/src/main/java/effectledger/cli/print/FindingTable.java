package effectledger.cli.print;

import static effectledger.cli.print.Cells.figure;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.report.Report;
import effectledger.schemas.Event;
import java.util.List;
import java.util.function.Function;

/** The first findings of one match. */
public record FindingTable(Terminal terminal, ActorNames names) {
    private static final int MOST_SHOWN = 20;

    /** Prints those given, of {@code total} in all. */
    public void print(List<Event> findings, long total) {
        print(
                findings,
                total,
                new TextTable(terminal, ">SEQ", ">T", "KIND", "ACTOR", ">EXPECTED", ">CLAIMED", "ABOUT"),
                finding -> new String[] {
                    text(finding.getSeq()),
                    time(finding.getTMicros()),
                    text(finding.getKind()),
                    names.of(finding.getActor()),
                    figure(finding.getExpected()),
                    figure(finding.getClaimed()),
                    EventWords.about(finding)
                });
    }

    /** Prints a report's, with their suspects. */
    public void print(Report report) {
        TextTable table = new TextTable(
                terminal, ">SEQ", ">T", "KIND", "ACTOR", "SUSPECT", "FAVOURS", ">EXPECTED", ">CLAIMED", "ABOUT");
        print(report.findings(), report.findingTotal(), table, finding -> new String[] {
            text(finding.seq()),
            time(finding.tMicros()),
            finding.kind(),
            names.of(finding.actor()),
            names.of(finding.suspect()),
            text(finding.favoured()),
            figure(finding.expected()),
            figure(finding.claimed()),
            EventWords.about(finding.ability(), finding.effect(), finding.attribute(), finding.detail())
        });
    }

    private <T> void print(List<T> findings, long total, TextTable table, Function<T, String[]> cells) {
        if (total == 0) {
            terminal.line("No findings.");
            return;
        }
        terminal.line(Phrases.count(total, "finding") + ", where the game claimed what the rules do not bear out:");
        try (TextTable indented = table.indented()) {
            findings.stream().limit(MOST_SHOWN).map(cells).forEach(indented::row);
        }
        if (total > MOST_SHOWN) {
            terminal.line("  \"ledger events FIGHT --type Finding\" lists them all.");
        }
    }
}
