package effectledger.replay.report.html;

import static effectledger.replay.report.html.PageNames.isolated;
import static effectledger.replay.report.html.PageParts.cut;
import static effectledger.replay.report.html.PageParts.fold;
import static effectledger.replay.report.html.PageParts.listed;
import static effectledger.replay.report.html.PageParts.note;
import static effectledger.replay.report.html.PageParts.titled;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;

import effectledger.replay.report.Death;
import effectledger.replay.report.Figure;
import effectledger.replay.report.Report;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page's section on deaths. */
record PageDeaths(Report report, PageNames names) {
    DomContent section() {
        return titled("deaths", "Deaths", report.deathCount() == 0 ? note("Nobody died.") : deaths());
    }

    private DomContent deaths() {
        if (!report.setsPlayersApart()) {
            return recaps(report.deaths(), report.deathCount());
        }
        List<Death> others = report.recapsOfOthers();
        return each(
                h3("Players"),
                report.playerDeathCount() == 0
                        ? note("No player died.")
                        : recaps(report.playerDeaths(), report.playerDeathCount()),
                h3("Others"),
                new PageTable<Report.DeathCount>()
                        .text("Name", Report.DeathCount::name)
                        .label("Owner", row -> row.owner() == null ? null : names.of(row.owner()))
                        .amount("Deaths", row -> (double) row.count())
                        .of(report.otherDeaths()),
                others.isEmpty() && report.otherDeaths().stream().anyMatch(row -> row.owner() == null)
                        ? note("These are too many to recap one by one. Report on a narrower window for that.")
                        : each(others, death -> recap(death, false)));
    }

    private DomContent recaps(List<Death> deaths, long count) {
        return each(cut(deaths.size(), count), each(deaths, death -> recap(death, count <= PageParts.FEW)));
    }

    private DomContent recap(Death death, boolean open) {
        Stream<String> active = Stream.concat(
                death.active().stream()
                        .map(held -> isolated(held.effect())
                                + (held.stacks() > 1 ? " ×" + held.stacks() : "")
                                + (held.inhibited() ? " (inhibited)" : "")),
                death.endedWithIt().stream().map(gone -> isolated(gone.effect())));
        Stream<String> ended = Stream.concat(
                death.endedBefore().stream()
                        .map(gone -> isolated(gone.effect()) + ", " + gone.how() + " "
                                + PageNumbers.seconds(death.tMicros() - gone.tMicros()) + " before"),
                death.endedUnlisted() == 0 ? Stream.empty() : Stream.of("and " + death.endedUnlisted() + " more"));
        String cause = (death.effect() == null ? "" : " to " + isolated(death.effect()))
                + (death.source() == null ? "" : " from " + names.of(death.source()));
        return fold(
                names.of(death.actor()),
                "at " + PageNumbers.seconds(death.tMicros()) + cause + " · event " + death.seq(),
                open,
                each(
                        death.lastHits().isEmpty() ? note("No hit in the last ten seconds.") : hits(death),
                        death.hitsUnlisted() == 0
                                ? each()
                                : note("And " + PageNumbers.counted(death.hitsUnlisted(), "earlier hit")
                                        + " in the last ten seconds."),
                        chips("Active", active.toList()),
                        chips("Just ended", ended.toList())));
    }

    private DomContent hits(Death death) {
        return new PageTable<Death.Blow>()
                .figure("Before", blow -> PageNumbers.seconds(death.tMicros() - blow.tMicros()))
                .text("Effect", Death.Blow::effect)
                .label("Source", blow -> names.of(blow.source()))
                .amount("Damage", blow -> blow.kind().equals("damage") ? blow.amount() : 0.0)
                .amount("Healing", blow -> blow.kind().equals("healing") ? blow.amount() : 0.0)
                .amount("Absorbed", blow -> known(blow, Figure.absorbed, blow.absorbed()))
                .amount("Overkill", blow -> known(blow, Figure.overkill, blow.overkill()))
                .label(
                        "Left with",
                        blow -> listed(blow.after().entrySet().stream()
                                .map(left -> left.getKey() + " " + PageNumbers.amount((double) left.getValue()))))
                .of(death.lastHits());
    }

    private static @Nullable Double known(Death.Blow blow, Figure figure, double value) {
        return blow.unknown().contains(figure) ? null : value;
    }

    private static DomContent chips(String label, List<String> items) {
        return items.isEmpty()
                ? each()
                : p(strong(label), each(items, item -> span(item))).withClass("chips");
    }
}
