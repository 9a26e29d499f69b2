package effectledger.cli.print;

import static effectledger.cli.print.Cells.number;
import static effectledger.cli.print.Cells.rounded;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.audit.Audit;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** An audit in words: the coverage, the findings, and the players. */
public record AuditText(Terminal terminal) {
    private static final int MOST_SHOWN = 20;

    public void print(Audit audit) {
        coverage(audit);
        terminal.line("");
        findings(audit);
        if (!audit.players().isEmpty()) {
            terminal.line("");
            players(audit.players());
        }
    }

    private void coverage(Audit audit) {
        long claims = audit.commands() - audit.nothingToCheck();
        long checked = audit.checked() - audit.nothingToCheck();
        // Rounded down, so that 100% means all.
        String share = claims == 0 ? "" : " (" + checked * 100 / claims + "%)";
        terminal.line(Phrases.count(audit.commands(), "command") + " in " + Phrases.count(audit.matches(), "match")
                + ". Checked " + rounded((double) checked) + " of the " + rounded((double) claims)
                + " that claim something" + share + ".");
        if (!audit.unchecked().isEmpty()) {
            terminal.line(audit.unchecked().entrySet().stream()
                    .map(reason -> rounded(reason.getValue().doubleValue()) + " " + reason.getKey())
                    .collect(Collectors.joining(", ", "Unchecked: ", ".")));
        }
        if (!audit.effects().isEmpty()) {
            terminal.line("");
            terminal.line("Effects, first those whose rules would add the most:");
        }
        table(
                audit.effects(),
                "effect",
                new TextTable(terminal, "EFFECT", ">SEEN", ">CHECKED", ">DIFFERED", "WHY UNCHECKED"),
                effect -> new String[] {
                    effect.effect(),
                    text(effect.seen()),
                    text(effect.checked()),
                    text(effect.differed()),
                    text(effect.why())
                });
    }

    private void findings(Audit audit) {
        if (audit.findingTotal() == 0) {
            terminal.line("No findings.");
            return;
        }
        terminal.line(Phrases.count(audit.findingTotal(), "finding") + ":");
        try (TextTable table = new TextTable(
                        terminal,
                        "MATCH",
                        ">CMD",
                        ">T",
                        "KIND",
                        "ACTOR",
                        "SUSPECT",
                        "FAVOURS",
                        ">EXPECTED",
                        ">CLAIMED",
                        "ABOUT")
                .indented()) {
            audit.findings().stream().limit(MOST_SHOWN).map(AuditText::cells).forEach(table::row);
        }
        if (audit.findingTotal() > MOST_SHOWN) {
            boolean whole = audit.findingTotal() == audit.findings().size();
            terminal.line(
                    "  and " + Phrases.count(audit.findingTotal() - MOST_SHOWN, "more finding") + "; --json lists "
                            + (whole
                                    ? "them all."
                                    : "the first " + rounded(audit.findings().size()) + "."));
        }
    }

    private static String[] cells(Audit.Finding finding) {
        Boolean favours = finding.favours();
        return new String[] {
            finding.match(),
            text(finding.commandSeq()),
            time(finding.tMicros()),
            finding.kind(),
            text(finding.actor()),
            text(finding.suspect()),
            finding.suspect() == null ? "" : favours == null ? "unknown" : favours ? "yes" : "no",
            number(finding.expected()),
            number(finding.claimed()),
            EventWords.about(finding.ability(), finding.effect(), finding.attribute(), finding.detail())
        };
    }

    private void players(List<Audit.Conduct> players) {
        terminal.line("Players. The last five columns are only counted, and worth comparing:");
        table(
                players,
                "player",
                new TextTable(
                        terminal,
                        "PLAYER",
                        ">SUSPECTED",
                        ">FAVOURED",
                        ">UNEXPLAINED RISES",
                        ">HARMLESS DAMAGE",
                        ">UNEXPLAINED REMOVALS",
                        ">COOLDOWN CUTS",
                        ">KEPT EFFECTS"),
                player -> new String[] {
                    Objects.requireNonNullElse(player.player(), "(no player)"),
                    text(player.suspected()),
                    text(player.favoured()),
                    counted(player.unexplainedRises(), ""),
                    counted(player.harmlessDamage(), ""),
                    text(player.unexplainedRemovals().times()),
                    counted(player.cooldownCuts(), " s"),
                    counted(player.keptEffects(), " s")
                });
    }

    private static String counted(Audit.Count count, String unit) {
        return count.times() == 0 ? "0" : count.times() + " (" + rounded(count.amount()) + unit + ")";
    }

    private <T> void table(List<T> rows, String noun, TextTable table, Function<T, String[]> cells) {
        try (TextTable indented = table.indented()) {
            rows.stream().limit(MOST_SHOWN).map(cells).forEach(indented::row);
        }
        if (rows.size() > MOST_SHOWN) {
            terminal.line(
                    "  and " + Phrases.count(rows.size() - MOST_SHOWN, "more " + noun) + "; --json lists them all.");
        }
    }
}
