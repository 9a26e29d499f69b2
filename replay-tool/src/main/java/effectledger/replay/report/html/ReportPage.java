package effectledger.replay.report.html;

import static effectledger.replay.report.html.PageNames.isolated;
import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.header;
import static j2html.TagCreator.main;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;

import effectledger.replay.DisplayNames;
import effectledger.replay.Fight;
import effectledger.replay.report.Breakdown.Line;
import effectledger.replay.report.Breakdown.Ranking;
import effectledger.replay.report.Figure;
import effectledger.replay.report.Report;
import effectledger.replay.report.Report.RefusalCount;
import j2html.tags.DomContent;
import j2html.tags.specialized.ATag;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A report as one HTML page to attach to a ticket. */
public final class ReportPage {
    private ReportPage() {}

    /** The page's text, to be saved as UTF-8. */
    public static String render(Report report) {
        return render(report, each(), null);
    }

    /**
     * With a chart over time, for which it reads the fight.
     *
     * @param arrivedAt when a server first heard of the match, which stands in if its start gives no date
     */
    public static String render(Report report, Fight fight, @Nullable Instant arrivedAt) {
        return render(report, PagePace.section(report, fight), arrivedAt);
    }

    private static String render(Report report, DomContent pace, @Nullable Instant arrivedAt) {
        Instant startedAt = report.extent() == null ? null : report.extent().startedAt();
        PageNames names = new PageNames(report.names());
        PageRecord origin = new PageRecord(report, names, startedAt == null ? arrivedAt : startedAt);
        PageSections sections = new PageSections(report, names);
        return PageFrame.around(
                PageNames.id(report.match()) + " · fight report",
                heading(report, origin.warning()),
                main(
                        origin.section(),
                        pace,
                        new PageFlows(report.damage(), Ranking.DAMAGE, names).section(),
                        sections.credit(),
                        new PageFlows(report.healing(), Ranking.HEALING, names).section(),
                        sections.absorbs(),
                        new PageDeaths(report, names).section(),
                        sections.casts(),
                        sections.uptime(),
                        sections.findings(),
                        sections.refusals()));
    }

    private static DomContent heading(Report report, DomContent warning) {
        String title = report.title() == null || DisplayNames.isBlank(report.title()) ? null : report.title();
        long findings = report.findingTotal();
        long refusals =
                report.refusals().stream().mapToLong(RefusalCount::count).sum();
        return header(
                div("Effect Ledger · fight report").withClass("eyebrow"),
                h1(title == null ? PageNames.id(report.match()) : isolated(title))
                        .with(
                                report.outcome() == null
                                        ? each()
                                        : span(isolated(report.outcome())).withClass("outcome")),
                p(PageNumbers.seconds(report.fromMicros())
                                + " to " + PageNumbers.seconds(report.toMicros()) + " · "
                                + PageNumbers.counted(report.actors().size(), "actor") + " · under "
                                + isolated(report.rulesLabel()))
                        .withClass("note"),
                warning,
                nav(
                        flow("damage", "Damage", report.damage().total(), Ranking.DAMAGE),
                        flow("healing", "Effective healing", report.healing().total(), Ranking.HEALING),
                        report.setsPlayersApart()
                                ? tile("deaths", "Player deaths", (double) report.playerDeathCount())
                                        .with(small(PageNumbers.counted(
                                                report.deathCount() - report.playerDeathCount(), "other death")))
                                : tile("deaths", "Deaths", (double) report.deathCount()),
                        tile("findings", "Findings", (double) findings).withCondClass(findings > 0, "alarm"),
                        tile("refusals", "Refusals", (double) refusals)));
    }

    private static ATag flow(String section, String label, Line total, Ranking ranking) {
        return tile(section, label, total.known(Figure.amount) == null ? null : ranking.score(total))
                .with(small(PageNumbers.amount(ranking.perSecond(total)) + " per second"));
    }

    private static ATag tile(String section, String label, @Nullable Double figure) {
        return a(span(label), strong(PageNumbers.amount(figure))).withHref("#" + section);
    }
}
