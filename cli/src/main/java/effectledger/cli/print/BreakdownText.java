package effectledger.cli.print;

import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Phrases.or;
import static effectledger.cli.print.ReportSections.amount;
import static effectledger.cli.print.ReportSections.percent;

import effectledger.replay.report.Breakdown;
import effectledger.replay.report.Breakdown.Line;
import effectledger.replay.report.Breakdown.Ranking;
import effectledger.replay.report.Figure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A report's damage, or its healing: by source with pets under their owners, by target and by effect. */
record BreakdownText(ReportSections sections, ActorNames names, Breakdown breakdown, Ranking ranking) {
    void print() {
        table("source", breakdown.meter(), this::withPets);
        table("target", breakdown.byTarget(), line -> List.of(row(names.of(line.target()), line)));
        table("effect", breakdown.byEffect(), line -> List.of(row(text(line.effect()), line)));
    }

    private void table(String by, List<Line> lines, Function<Line, List<List<String>>> rows) {
        List<String> headings = new ArrayList<>(List.of(by.toUpperCase(Locale.ROOT), ">HITS"));
        headings.addAll(
                isDamage()
                        ? List.of(">AMOUNT", ">PER SECOND", ">SHARE", ">EFFECTIVE", ">ABSORBED", ">OVERKILL")
                        : List.of(">EFFECTIVE", ">PER SECOND", ">SHARE", ">AMOUNT", ">OVERHEAL"));
        sections.groups((isDamage() ? "Damage by " : "Healing by ") + by, ranking.ranked(lines), headings, rows);
    }

    private List<List<String>> withPets(Line owner) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row(or(names.of(owner.source()), ReportSections.NOBODY), owner));
        List<Breakdown.Pets> all = breakdown.petsOf(owner);
        for (Breakdown.Pets pets : all.subList(0, Math.min(all.size(), sections.top()))) {
            rows.add(row("  of which " + pets.name() + (pets.count() > 1 ? " x" + pets.count() : ""), pets.sum()));
        }
        if (all.size() > sections.top()) {
            List<String> more = new ArrayList<>(Collections.nCopies(rows.get(0).size(), ""));
            more.set(0, "  and " + (all.size() - sections.top()) + " more");
            rows.add(more);
        }
        return rows;
    }

    private List<String> row(String label, Line line) {
        List<String> cells = new ArrayList<>(List.of(
                label,
                text(line.hits()),
                amount(ranking.score(line)),
                amount(ranking.perSecond(line)),
                percent(ranking.share(line, breakdown.total()))));
        cells.addAll(
                isDamage()
                        ? List.of(
                                amount(line.effective()),
                                amount(line.known(Figure.absorbed)),
                                amount(line.known(Figure.overkill)))
                        : List.of(amount(line.amount()), amount(line.known(Figure.overheal))));
        return cells;
    }

    private boolean isDamage() {
        return ranking == Ranking.DAMAGE;
    }
}
