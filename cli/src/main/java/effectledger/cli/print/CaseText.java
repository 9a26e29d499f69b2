package effectledger.cli.print;

import static effectledger.cli.print.Cells.figure;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;
import static effectledger.cli.print.Phrases.bracketed;
import static effectledger.cli.print.Phrases.count;
import static effectledger.cli.print.Phrases.join;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.engine.Rulebook;
import effectledger.replay.cases.CaseSummary;
import effectledger.replay.cases.CaseSummary.Check;
import effectledger.replay.cases.CaseSummary.Played;
import effectledger.replay.players.Appearance;
import effectledger.replay.suspects.Suspect;
import effectledger.schemas.FindingNotice;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The summary inside a case, for a reader who may never have seen the ledger. */
public final class CaseText {
    private static final String ADVICE = """
            How to read this
              A finding is a place where the game reported what its rules do not give. It is about this player when the
              difference is due to them, whoever it happened to. Lag and faults in the rules give findings too, so weigh
              those that favour the player, and compare them with the findings about others. A finding is not a verdict.

            How to check this
              ledger verify FILE.case --key public.pem    says whether this summary and every fight are as exported
              ledger view FILE.case                       shows the fights in a browser
            """;

    private final Terminal page;
    private final CaseSummary summary;

    private CaseText(Terminal page, CaseSummary summary) {
        this.page = page;
        this.summary = summary;
    }

    /**
     * In UTF-8. A name cannot break a line of it, and so cannot pass for one of its statements.
     *
     * @param standing the player's row in the server's ranking, if there is one
     */
    public static byte[] bytes(CaseSummary summary, @Nullable Suspect standing) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal page = new Terminal(out, OutputStream.nullOutputStream(), false);
        new CaseText(page, summary).print(standing);
        page.flush();
        return out.toByteArray();
    }

    private void print(@Nullable Suspect standing) {
        heading();
        if (standing != null) {
            comparison(standing);
        }
        if (summary.findingCount() > 0) {
            kinds();
        }
        matches();
        if (summary.findingCount() > 0) {
            findings();
        }
        page.blank();
        ADVICE.lines().forEach(page::line);
    }

    private void heading() {
        List<Played> matches = summary.matches();
        String names = matches.stream()
                .map(match -> match.part().playerName())
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(", "));
        page.line(join(" ", "The case of player " + summary.player(), bracketed(names)));
        page.blank();
        long favouring =
                summary.kinds().stream().mapToLong(CaseSummary.Kind::favouring).sum();
        long withFindings =
                matches.stream().filter(match -> match.findings() > 0).count();
        page.line(count(matches.size(), "match") + ", with " + count(summary.findingCount(), "finding")
                + " about this player"
                + (withFindings == 0 ? "." : " in " + withFindings + " of them. In their favour: " + favouring + "."));
        long unchecked =
                matches.stream().filter(match -> match.check() == Check.NONE).count();
        if (unchecked > 0) {
            page.line("Recorded with no rules, and so not checked: " + count(unchecked, "match") + ".");
        }
        Rulebook given = summary.givenRules();
        if (given != null) {
            page.line("Recorded matches were held against the rules " + nameOf(given) + " as this case was made.");
            page.line("\"ledger audit\" finds the same in the fights, given the rules with the hash " + given.hash()
                    + ".");
        }
    }

    private void comparison(Suspect standing) {
        section("Compared with other players: " + (standing.flagged() ? "flagged for review" : "not flagged"));
        standing.reasons().forEach(reason -> page.line("  " + reason));
        if (!standing.matches().isEmpty()) {
            page.line("  Look at: " + String.join(", ", standing.matches()));
        }
        page.line(
                "  This is from \"ledger suspects\" as the case was made. It rests on matches that the case does not hold.");
    }

    private void kinds() {
        section("Findings about this player, by kind");
        try (TextTable table = new TextTable(page, "KIND", ">TIMES", ">IN THEIR FAVOUR").indented()) {
            summary.kinds().forEach(kind -> table.row(kind.kind(), text(kind.times()), text(kind.favouring())));
        }
    }

    private void matches() {
        section("Matches");
        try (TextTable table = new TextTable(
                        page,
                        "MATCH",
                        "STARTED (UTC)",
                        "CHECKED BY",
                        ">SECONDS",
                        ">KILLS",
                        ">DEATHS",
                        ">DAMAGE",
                        ">FINDINGS",
                        ">ABOUT OTHERS",
                        "FILE")
                .indented()) {
            for (Played match : summary.matches()) {
                Appearance part = match.part();
                boolean unknown = match.check() == Check.NONE && match.findings() == 0;
                table.row(
                        join(" ", part.match(), part.status().equals("open") ? "(not ended)" : ""),
                        known(match.startedAt() == null ? null : Cells.instant(match.startedAt())),
                        checkedBy(match),
                        time(part.tMicros()),
                        known(part.kills()),
                        known(part.deaths()),
                        known(part.damage() == null ? null : Cells.rounded(part.damage())),
                        known(unknown ? null : match.findings()),
                        known(unknown ? null : match.othersFindings()),
                        match.file());
            }
        }
    }

    private void findings() {
        section("Findings about this player");
        try (TextTable table = new TextTable(
                        page,
                        "MATCH",
                        ">EVENT",
                        ">SECOND",
                        "KIND",
                        "HAPPENED TO",
                        "FAVOURS THEM",
                        ">EXPECTED",
                        ">CLAIMED",
                        "ABOUT")
                .indented()) {
            for (CaseSummary.Finding finding : summary.findings()) {
                FindingNotice notice = finding.notice();
                table.row(
                        notice.getMatch(),
                        text(finding.seq()),
                        time(notice.getTMicros()),
                        notice.getKind(),
                        join(" ", notice.getActor(), bracketed(notice.getPlayer())),
                        known(notice.getFavours() == null ? null : notice.getFavours() ? "yes" : "no"),
                        figure(notice.getExpected()),
                        figure(notice.getClaimed()),
                        EventWords.about(
                                notice.getAbility(), notice.getEffect(), notice.getAttribute(), notice.getDetail()));
            }
        }
        long unlisted = summary.findingCount() - summary.findings().size();
        if (unlisted > 0) {
            page.line("  and " + count(unlisted, "more finding"));
        }
    }

    private String checkedBy(Played match) {
        return switch (match.check()) {
            case NONE -> "nothing";
            case OWN_RULES -> join(" ", match.part().rulesName(), match.part().rulesVersion());
            case GIVEN_RULES -> nameOf(Objects.requireNonNull(summary.givenRules()));
        };
    }

    private void section(String title) {
        page.blank();
        page.line(title);
    }

    private static String nameOf(Rulebook rules) {
        return join(" ", rules.model().getName(), rules.model().getVersion());
    }

    private static String known(@Nullable Object value) {
        return value == null ? "unknown" : value.toString();
    }
}
