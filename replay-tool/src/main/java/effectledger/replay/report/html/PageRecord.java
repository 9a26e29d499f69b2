package effectledger.replay.report.html;

import static j2html.TagCreator.code;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import effectledger.replay.report.Extent;
import effectledger.replay.report.Report;
import effectledger.replay.report.Report.Participant;
import j2html.tags.DomContent;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What ties a page to its match, for whoever finds it in a ticket: when, who, and which record. */
record PageRecord(Report report, PageNames names, @Nullable Instant startedAt) {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** Nothing, if the match had ended. */
    DomContent warning() {
        Extent extent = report.extent();
        return extent == null || extent.ended()
                ? each()
                : p(
                                strong("Partial. "),
                                text("The match had not ended. Its record stops at %s, after event %d."
                                        .formatted(PageNumbers.seconds(extent.tMicros()), extent.seq())))
                        .withClass("partial");
    }

    DomContent section() {
        Extent extent = report.extent();
        DomContent facts = dl(
                dt("Match"),
                dd(PageNames.id(report.match())),
                dt("Started"),
                dd(startedAt == null ? "unknown: its start gives no date" : DATE.format(startedAt)),
                dt("Last hash"),
                extent == null ? dd(PageNumbers.UNKNOWN) : dd(code(extent.hash()), text(" of event " + extent.seq())));
        return PageParts.titled("record", "Match and players", each(facts, players()));
    }

    private DomContent players() {
        List<Participant> players =
                report.actors().stream().filter(Participant::played).toList();
        return players.isEmpty()
                ? PageParts.note("No actor is a player's.")
                : new PageTable<Participant>()
                        .label("Player", row -> names.of(row.actor()))
                        .label("Player's id", row -> row.player() == null ? "erased" : PageNames.id(row.player()))
                        .label("Actor's id", row -> PageNames.id(row.actor()))
                        .text("Archetype", Participant::archetype)
                        .whole(players);
    }
}
