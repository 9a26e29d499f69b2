package effectledger.cli.print;

import static effectledger.cli.print.Cells.figure;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;
import static effectledger.cli.print.Phrases.join;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.players.MatchOfPlayer;
import effectledger.schemas.FindingNotice;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A list that a server gives, as the columns of a table.
 *
 * @param name what its items are called, which is also its route
 */
public record Listing<T>(String name, Class<T> type, List<String> headings, Function<T, List<String>> cells) {
    public static final Listing<Overview> MATCHES = new Listing<>(
            "matches", Overview.class, matchHeadings(">FINDINGS"), match -> match(match, match.findings()));
    public static final Listing<MatchOfPlayer> MATCHES_OF_PLAYER = new Listing<>(
            "matches",
            MatchOfPlayer.class,
            matchHeadings(">THEIR FINDINGS"),
            row -> match(row.overview(), row.playerFindings()));
    public static final Listing<FindingRow> FINDINGS = new Listing<>(
            "findings",
            FindingRow.class,
            List.of(
                    "MATCH",
                    ">SEQ",
                    ">T",
                    "KIND",
                    "ACTOR",
                    "PLAYER",
                    "SUSPECT",
                    "FAVOURS",
                    ">EXPECTED",
                    ">CLAIMED",
                    "ABOUT"),
            row -> finding(row.finding()));

    private static final int PLAYERS_SHOWN = 4;

    public TextTable table(Terminal terminal) {
        return new TextTable(terminal, headings.toArray(String[]::new));
    }

    public String[] row(T item) {
        return cells.apply(item).toArray(String[]::new);
    }

    private static List<String> matchHeadings(String findings) {
        return List.of(
                "MATCH", "STARTED (UTC)", "RULES", "STATUS", ">SECONDS", ">EVENTS", ">DEATHS", findings, "PLAYERS");
    }

    private static List<String> match(Overview match, @Nullable Long findings) {
        int players = match.players().size();
        return List.of(
                match.match(),
                Cells.instant(match.startedAt()),
                join(" ", match.rulesName(), match.rulesVersion()),
                match.gap() != null
                        ? "waits for seq " + match.gap() + Phrases.before(" of ", text(match.highestSeq()))
                        : text(match.status()) + keeping(match),
                time(match.tMicros()),
                text(match.seq()),
                text(match.deaths()),
                findings == null ? "unknown" : text(findings),
                players > PLAYERS_SHOWN ? Phrases.count(players, "player") : String.join(", ", match.players()));
    }

    private static String keeping(Overview match) {
        String archived = match.archived() == null
                ? ""
                : switch (match.archived()) {
                    case Overview.PART -> ", partly archived";
                    case Overview.CUT_SHORT -> ", cut short";
                    default -> ", archived";
                };
        String held = match.heldUnknown() != null ? ", holds unknown" : match.held() != null ? ", held" : "";
        return archived + (match.erased() == null ? "" : ", redacted") + held;
    }

    private static List<String> finding(FindingNotice finding) {
        return List.of(
                finding.getMatch(),
                text(finding.getSeq()),
                time(finding.getTMicros()),
                finding.getKind(),
                text(finding.getActor()),
                text(finding.getPlayer()),
                text(finding.getSuspect())
                        + (finding.getSuspectPlayer() == null ? "" : " (" + finding.getSuspectPlayer() + ")"),
                finding.getSuspect() == null
                        ? ""
                        : finding.getFavours() == null ? "unknown" : finding.getFavours() ? "yes" : "no",
                figure(finding.getExpected()),
                figure(finding.getClaimed()),
                EventWords.about(
                        finding.getAbility(), finding.getEffect(), finding.getAttribute(), finding.getDetail()));
    }
}
