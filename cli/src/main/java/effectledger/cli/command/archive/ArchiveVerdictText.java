package effectledger.cli.command.archive;

import effectledger.archive.proof.ArchiveVerdict;
import effectledger.cli.print.Phrases;
import effectledger.cli.terminal.Terminal;

/** What {@code verify --all} found, in words: the faults, the counts, and what was not checked. */
public final class ArchiveVerdictText {
    private final Terminal terminal;

    public ArchiveVerdictText(Terminal terminal) {
        this.terminal = terminal;
    }

    public void print(ArchiveVerdict verdict) {
        terminal.line(
                verdict.ok()
                        ? "intact: The archive holds all that its manifest lists."
                        : "altered: The archive has " + Phrases.count(verdict.faultCount(), "fault") + ".");
        verdict.faults()
                .forEach(fault -> terminal.line("  " + fault.kind() + (fault.match() == null ? "" : " " + fault.match())
                        + ": " + fault.message()));
        if (verdict.faultCount() > verdict.faults().size()) {
            terminal.line("  and " + (verdict.faultCount() - verdict.faults().size()) + " more, which are not listed.");
        }
        terminal.blank();
        terminal.line("Matches:    " + matches(verdict));
        terminal.line("Manifest:   " + Phrases.count(verdict.head().parts(), "part") + ", ending on "
                + verdict.head().hash());
        terminal.line("Checkpoint: " + checkpoint(verdict.checkpoint()));
        terminal.line("Signatures: " + signatures(verdict));
    }

    private static String matches(ArchiveVerdict verdict) {
        Long lately = verdict.deletedSinceCheckpoint();
        return "%d listed, %d intact, %d deleted on record%s"
                .formatted(
                        verdict.matches(),
                        verdict.intact(),
                        verdict.deleted(),
                        lately == null || verdict.deleted() == 0 ? "" : " (" + lately + " since the checkpoint)");
    }

    private static String checkpoint(String outcome) {
        return switch (outcome) {
            case "holds" -> "holds. The manifest has only grown since.";
            case "none" -> "none given, so a manifest that was cut short or written again would pass.";
            default -> "fails.";
        };
    }

    private static String signatures(ArchiveVerdict verdict) {
        return switch (verdict.signatures()) {
            case "valid" ->
                verdict.partsBeforeKey() == 0
                        ? "valid on every part."
                        : "valid from part %d on. The key vouches for the earlier parts only as they were when it was set."
                                .formatted(verdict.partsBeforeKey() + 1);
            case "unchecked" -> "not checked. Give --key, or a forged deletion would pass.";
            case "none" -> "none, so whoever can write to the store can record a deletion.";
            default -> "invalid.";
        };
    }
}
