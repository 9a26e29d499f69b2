package effectledger.cli.print;

import effectledger.cli.terminal.Terminal;
import effectledger.replay.suspects.Suspect;
import java.util.List;
import java.util.Locale;

/** The ranking of players in words. */
public record SuspectsText(Terminal terminal) {
    private static final int LEAST_SHOWN = 10;

    /** Of a whole ranking, all who are flagged and the next few, under a line that sums it up. */
    public void printTheFirst(List<Suspect> everyone) {
        if (everyone.isEmpty()) {
            return;
        }
        int flagged = (int) everyone.stream().filter(Suspect::flagged).count();
        int shown = Math.min(everyone.size(), Math.max(flagged, LEAST_SHOWN));
        terminal.line("Flagged for review: " + flagged + " of " + Phrases.count(everyone.size(), "player") + ".");
        terminal.blank();
        print(everyone.subList(0, shown));
        if (shown < everyone.size()) {
            terminal.blank();
            terminal.line(
                    "And " + Phrases.count(everyone.size() - shown, "more player") + "; --limit or --json lists them.");
        }
    }

    public void print(List<Suspect> suspects) {
        for (int index = 0; index < suspects.size(); index++) {
            if (index > 0) {
                terminal.blank();
            }
            print(index + 1, suspects.get(index));
        }
    }

    /** An empty or a blind ranking must not pass for a clean one. */
    public void noteWhatIsMissing(List<Suspect> suspects) {
        if (suspects.isEmpty()) {
            terminal.note(
                    "No players to compare. It takes matches that have ended, and spawns that name a \"player\".");
        } else if (suspects.stream().anyMatch(suspect -> suspect.checked() < suspect.played())) {
            terminal.note("Some of these matches were recorded with no rules, so they have no findings."
                    + " Give rules with --rules RULES.");
        }
    }

    private void print(int rank, Suspect suspect) {
        terminal.line(String.format(
                Locale.ROOT,
                "%d. %s%s: %s, score %.2f, %s",
                rank,
                suspect.player(),
                suspect.name() == null ? "" : " (" + suspect.name() + ")",
                suspect.flagged() ? "FLAGGED" : "not flagged",
                suspect.score(),
                Phrases.count(suspect.played(), "match")));
        suspect.reasons().forEach(reason -> terminal.line("   " + reason));
        if (!suspect.matches().isEmpty()) {
            terminal.line("   Look at: " + String.join(", ", suspect.matches()));
        }
    }
}
