package effectledger.cli.command.archive;

import static java.util.Objects.requireNonNullElse;

import effectledger.archive.erasure.ErasureReport;
import effectledger.archive.erasure.ErasureReport.KafkaCopy;
import effectledger.archive.erasure.MatchOutcome;
import effectledger.cli.terminal.Terminal;
import java.util.List;

/** An erasure in words: how it stands, each match, what to do about the rest, and Kafka's copies. */
record ErasureText(Terminal terminal) {
    void print(ErasureReport report) {
        terminal.line(standing(report));
        report.matches().forEach(this::match);
        terminal.blank();
        totals(report);
        advise(report);
        if (report.manifestPart() != null) {
            terminal.line("Part " + report.manifestPart() + " of the manifest records this, and names nobody.");
        }
        terminal.blank();
        kafka(report.kafka());
    }

    private static String standing(ErasureReport report) {
        String prefix = report.dryRun() ? "Dry run: nothing was changed. " : "";
        if (report.playerHeld()) {
            return prefix + "Not erased: a hold is on this player.";
        }
        if (report.matches().isEmpty()) {
            return prefix + "No match names this player: they are erased already, or the id is spelt otherwise.";
        }
        String counts = "%d %s redacted, %d deleted, %d kept."
                .formatted(
                        report.redacted(),
                        report.redacted() == 1 ? "match" : "matches",
                        report.deleted(),
                        report.kept());
        if (report.dryRun()) {
            return prefix + "The erasure would be " + (report.complete() ? "complete: " : "incomplete: ") + counts;
        }
        return (report.complete() ? "Erased: " : "Incomplete: ") + counts;
    }

    private void match(MatchOutcome outcome) {
        terminal.line("  %-8s  %s%s"
                .formatted(outcome.action(), outcome.match(), outcome.detail() == null ? "" : ": " + outcome.detail()));
        outcome.caveats().forEach(caveat -> terminal.line("            Note: " + caveat));
    }

    private void totals(ErasureReport report) {
        String are = report.dryRun() ? "would be" : "are";
        terminal.line(
                switch (report.totals()) {
                    case "removed" -> "Their totals " + are + " removed.";
                    case "recounted" -> "Their totals " + are + " summed again, from the matches that are kept.";
                    case "none" -> "They have no totals.";
                    default -> "Their totals stay as they are.";
                });
    }

    private void advise(ErasureReport report) {
        List<MatchOutcome> matches = report.matches();
        if (matches.stream().anyMatch(MatchOutcome::onlyDeletionErases)) {
            terminal.line("To delete the matches that cannot be redacted, run it again with --whole-matches.");
        }
        if (matches.stream().anyMatch(match -> MatchOutcome.OPEN.equals(match.reason()))) {
            terminal.line("Run it again once the open matches have ended; \"ledger end MATCH\" ends an abandoned one.");
        }
        if (report.playerHeld() || matches.stream().anyMatch(match -> MatchOutcome.HELD.equals(match.reason()))) {
            terminal.line("Run it again once the holds are released; see \"ledger hold --help\".");
        }
    }

    private void kafka(List<KafkaCopy> copies) {
        terminal.line("Kafka's remaining copies expire by:");
        int width =
                copies.stream().mapToInt(copy -> copy.topic().length()).max().orElse(1);
        for (KafkaCopy copy : copies) {
            terminal.line(("  %-" + width + "s  %-20s  %s")
                    .formatted(copy.topic(), requireNonNullElse(copy.expiresBy(), "never"), copy.because()));
        }
        if (copies.stream().anyMatch(copy -> copy.expiresBy() == null)) {
            terminal.line(
                    "Where it says never, set what it names. retain.kafka (LEDGER_RETAIN_KAFKA) takes a time such as 7d.");
        }
        terminal.line("After those times, an instance's disk is clean once it restores into an empty state.dir.");
        terminal.line("Exports, backups and other programs' copies are beyond the ledger's reach.");
    }
}
