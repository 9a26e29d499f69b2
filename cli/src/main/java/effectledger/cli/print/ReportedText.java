package effectledger.cli.print;

import static effectledger.cli.print.Cells.number;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.bracketed;
import static effectledger.cli.print.Phrases.join;
import static effectledger.cli.print.Phrases.or;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.explain.ReportedHit;
import effectledger.replay.explain.ReportedValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The game's own writes and modifiers in an explanation of a recorded match, and what rules say to them. */
record ReportedText(Terminal terminal, ActorNames names) {
    void hit(ReportedHit hit) {
        magnitudes("Writes", hit.writes(), hit.check() != null);
        magnitudes("Modifiers, for one stack", hit.modifiers(), hit.check() != null);
        ReportedHit.Check check = hit.check();
        if (check == null || check.outcome().equals("nothing-to-check")) {
            return;
        }
        terminal.blank();
        terminal.line(standing(check.rules(), check.outcome(), check.why()));
        check.findings()
                .forEach(finding -> terminal.line("  "
                        + join(
                                ", ",
                                finding.kind(),
                                join(" ", names.of(finding.actor()), finding.attribute(), bracketed(finding.detail())),
                                before("expected ", number(finding.expected())),
                                before("claimed ", number(finding.claimed())))));
        if (check.drawn()) {
            terminal.line("The game sent no rolls, so the rules' figures are only one of the possible results.");
        }
    }

    void modifiers(List<ReportedValue.Modifier> modifiers) {
        try (TextTable table = new TextTable(
                        terminal, "EFFECT", "SOURCE", ">STACKS", ">EVENT", ">CHANNEL", "OP", ">MAGNITUDE", "")
                .indented()
                .indented()) {
            modifiers.forEach(modifier -> table.row(
                    modifier.effect(),
                    names.of(modifier.source()),
                    text(modifier.stacks()),
                    text(modifier.appliedSeq()),
                    text(modifier.channel()),
                    text(modifier.op()),
                    number(modifier.magnitude()),
                    modifier.inhibited() ? "inhibited" : ""));
        }
    }

    static String standing(String rules, String outcome, @Nullable String why) {
        return switch (outcome) {
            case "agreed" -> "The rules " + rules + " agree.";
            case "differed" -> "The rules " + rules + " differ:";
            default -> "The rules " + rules + " cannot check all of this: " + text(why) + ".";
        };
    }

    private void magnitudes(String title, @Nullable List<ReportedHit.Magnitude> lines, boolean checked) {
        if (lines == null) {
            return;
        }
        terminal.blank();
        terminal.line(title + (lines.isEmpty() ? ": none." : ":"));
        if (lines.isEmpty()) {
            return;
        }
        try (TextTable table =
                new TextTable(terminal, "ACTOR", "ATTRIBUTE", "OP", ">GAME", checked ? ">RULES" : "").indented()) {
            lines.forEach(line -> table.row(
                    names.of(line.actor()),
                    line.attribute(),
                    text(line.op())
                            + (line.channel() == null || line.channel() == 0 ? "" : " in channel " + line.channel()),
                    or(number(line.magnitude()), "-"),
                    checked ? or(number(line.ruled()), "-") : ""));
        }
    }
}
