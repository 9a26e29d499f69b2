package effectledger.replay.report.html;

import static effectledger.replay.report.html.PageNames.isolated;
import static effectledger.replay.report.html.PageParts.fold;
import static effectledger.replay.report.html.PageParts.note;
import static effectledger.replay.report.html.PageParts.titled;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.span;

import effectledger.replay.report.Breakdown;
import effectledger.replay.report.Breakdown.Line;
import effectledger.replay.report.Breakdown.Ranking;
import effectledger.replay.report.Figure;
import effectledger.replay.report.Report;
import effectledger.replay.report.html.PageTable.Segment;
import j2html.tags.DomContent;
import java.util.List;

/** The page's section on damage, or on healing. */
record PageFlows(Breakdown flows, Ranking ranking, PageNames names) {
    private record Row(String label, Line line, List<Row> pets) {}

    DomContent section() {
        String none = flows.total().known(Figure.amount) == null ? Report.WHY_NO_HITS : "None.";
        return titled(colour(), isDamage() ? "Damage" : "Healing", flows.total().hits() == 0 ? note(none) : tables());
    }

    private DomContent tables() {
        return each(
                div(
                                span("Effective").withClass(colour()),
                                isDamage() ? span("Absorbed").withClass("absorbed") : each(),
                                span(excess()).withClass("excess"))
                        .withClass("legend"),
                table(
                        "Source",
                        ranking.ranked(flows.meter()).stream()
                                .map(this::withPets)
                                .toList()),
                table("Target", line -> names.of(line.target()), flows.byTarget()),
                table("Effect", PageFlows::effectOf, flows.byEffect()),
                fold(
                        "By source and effect",
                        PageNumbers.counted(flows.bySourceAndEffect().size(), "row"),
                        false,
                        table(
                                "Source and effect",
                                line -> names.of(line.source()) + " · " + effectOf(line),
                                flows.bySourceAndEffect())));
    }

    private Row withPets(Line owner) {
        List<Row> pets = flows.petsOf(owner).stream()
                .map(kind -> new Row(
                        isolated(kind.name()) + (kind.count() > 1 ? " ×" + kind.count() : ""), kind.sum(), List.of()))
                .toList();
        return new Row(names.of(owner.source()), owner, pets);
    }

    private DomContent table(String heading, PageTable.Text<Line> label, List<Line> lines) {
        return table(
                heading,
                ranking.ranked(lines).stream()
                        .map(line -> new Row(String.valueOf(label.of(line)), line, List.of()))
                        .toList());
    }

    private DomContent table(String heading, List<Row> rows) {
        double most = rows.stream().mapToDouble(row -> row.line.amount()).max().orElse(1);
        PageTable<Row> table = new PageTable<Row>()
                .parts(Row::pets)
                .label(heading, Row::label)
                .bar(row -> List.of(
                        new Segment(colour(), row.line.effective() / most),
                        new Segment("absorbed", row.line.absorbed() / most),
                        new Segment("excess", (row.line.overkill() + row.line.overheal()) / most)))
                .figure(isDamage() ? "Amount" : "Effective", row -> PageNumbers.amount(ranking.score(row.line)))
                .amount("Per second", row -> ranking.perSecond(row.line))
                .figure("Share", row -> PageNumbers.percent(ranking.share(row.line, flows.total())));
        if (isDamage()) {
            table.amount("Absorbed", row -> row.line.known(Figure.absorbed));
        } else {
            table.amount("Amount", row -> row.line.amount());
        }
        return table.amount(excess(), row -> row.line.known(isDamage() ? Figure.overkill : Figure.overheal))
                .amount("Hits", row -> (double) row.line.hits())
                .of(rows);
    }

    private static String effectOf(Line line) {
        return line.effect() == null ? "(none)" : isolated(line.effect());
    }

    private boolean isDamage() {
        return ranking == Ranking.DAMAGE;
    }

    private String colour() {
        return isDamage() ? "damage" : "healing";
    }

    private String excess() {
        return isDamage() ? "Overkill" : "Overheal";
    }
}
