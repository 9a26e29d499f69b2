package effectledger.replay.report.html;

import static effectledger.replay.report.html.PageParts.cut;
import static effectledger.replay.report.html.PageParts.fold;
import static effectledger.replay.report.html.PageParts.listed;
import static effectledger.replay.report.html.PageParts.note;
import static effectledger.replay.report.html.PageParts.titled;
import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.summary;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import effectledger.replay.report.Credit;
import effectledger.replay.report.Report;
import effectledger.replay.report.Report.Absorb;
import effectledger.replay.report.Uptime;
import effectledger.replay.report.html.PageTable.Segment;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections of a report's page that are plain tables. */
final class PageSections {
    private static final int ACTORS_SHOWN = 25;

    private final Report report;
    private final PageNames names;

    PageSections(Report report, PageNames names) {
        this.report = report;
        this.names = names;
    }

    DomContent absorbs() {
        double most =
                report.absorbs().stream().mapToDouble(Absorb::amount).max().orElse(1);
        DomContent table = new PageTable<Absorb>()
                .label(
                        "Caster",
                        row -> row.source() == null && row.effect() == null ? PageNumbers.UNKNOWN : name(row.source()))
                .text("Shield", row -> Objects.requireNonNullElse(row.effect(), PageNumbers.UNKNOWN))
                .bar(row -> List.of(new Segment("absorbed", row.amount() / most)))
                .amount("Amount", Absorb::amount)
                .amount("Per second", Absorb::perSecond)
                .amount("Hits", row -> (double) row.hits())
                .of(report.absorbs());
        return report.absorbs().isEmpty() ? each() : titled("absorbs", "Damage absorbed", table);
    }

    DomContent casts() {
        PageTable<Report.Casts> table = new PageTable<Report.Casts>()
                .text("Ability", Report.Casts::ability)
                .amount("Times", row -> (double) row.count());
        return report.casts().isEmpty()
                ? each()
                : titled("casts", "Casts", byActor(report.casts(), Report.Casts::actor, "kind", table));
    }

    DomContent credit() {
        Credit credit = report.credit();
        double most = credit.shares().stream()
                .mapToDouble(share -> Math.abs(share.amount()))
                .max()
                .orElse(1);
        DomContent shares = each(
                note("Lasting effects changed the damage by " + PageNumbers.amount(credit.gain())
                        + " in all. A negative share is damage prevented."),
                new PageTable<Credit.Share>()
                        .text("Effect", Credit.Share::effect)
                        .label("Caster", share -> name(share.caster()))
                        .bar(share -> List.of(new Segment(
                                share.amount() < 0 ? "absorbed" : "damage", Math.abs(share.amount()) / most)))
                        .amount("Credit", Credit.Share::amount)
                        .amount("Hits", share -> (double) share.hits())
                        .of(credit.shares()));
        String none = Objects.requireNonNullElse(credit.reason(), "No lasting effect changed a hit.");
        return titled("credit", "Credit for buffs", credit.shares().isEmpty() ? note(none) : shares);
    }

    DomContent uptime() {
        boolean lasts = report.toMicros() > report.fromMicros();
        PageTable<Uptime> table = new PageTable<Uptime>()
                .text("Effect", Uptime::effect)
                .bar(uptime ->
                        List.of(new Segment("active", uptime.fraction()), new Segment("idle", 1 - uptime.fraction())))
                .figure("Uptime", uptime -> PageNumbers.percent(lasts ? uptime.fraction() : null))
                .amount("Mean stacks", uptime -> lasts ? uptime.averageStacks() : null)
                .amount("Most stacks", uptime -> (double) uptime.maxStacks())
                .amount("Applied", uptime -> (double) uptime.applications());
        DomContent folds = byActor(report.uptimes(), Uptime::actor, "effect", table);
        return titled("uptime", "Uptime", report.uptimes().isEmpty() ? note("No lasting effect was active.") : folds);
    }

    DomContent findings() {
        long count = report.findingTotal();
        DomContent tables = each(
                new PageTable<Report.FindingCount>()
                        .text("Kind", Report.FindingCount::kind)
                        .label("Actor", row -> name(row.actor()))
                        .amount("Times", row -> (double) row.count())
                        .figure("First event", row -> Long.toString(row.firstSeq()))
                        .of(report.findingCounts()),
                h3("One by one"),
                cut(report.findings().size(), count),
                new PageTable<Report.Finding>()
                        .text("Kind", Report.Finding::kind)
                        .label("Actor", row -> name(row.actor()))
                        .label("Suspect", row -> row.suspect() == null ? null : name(row.suspect()))
                        .figure("Favours", Report.Finding::favoured)
                        .label(
                                "About",
                                row -> listed(Stream.of(row.attribute(), row.effect(), row.ability(), row.detail())))
                        .figure("Expected", row -> precise(row.expected()))
                        .figure("Claimed", row -> precise(row.claimed()))
                        .figure("Time", row -> PageNumbers.seconds(row.tMicros()))
                        .figure("Event", row -> Long.toString(row.seq()))
                        .of(report.findings()));
        return titled("findings", "Findings", count == 0 ? note("None.") : tables);
    }

    DomContent refusals() {
        DomContent table = new PageTable<Report.RefusalCount>()
                .text("Reason", Report.RefusalCount::reason)
                .label("Actor", row -> name(row.actor()))
                .label("About", row -> listed(Stream.of(row.effect(), row.ability())))
                .amount("Times", row -> (double) row.count())
                .figure("First event", row -> Long.toString(row.firstSeq()))
                .of(report.refusals());
        return titled("refusals", "Refusals", report.refusals().isEmpty() ? note("None.") : table);
    }

    /** A fold for each actor, players first. Those past a raid's worth share one. */
    private <T> DomContent byActor(List<T> rows, Function<T, String> actor, String noun, PageTable<T> table) {
        List<T> byName = rows.stream()
                .sorted(Comparator.comparing(row -> name(actor.apply(row))))
                .toList();
        Map<String, List<T>> groups =
                report.playersFirst(byName, actor).stream().collect(groupingBy(actor, LinkedHashMap::new, toList()));
        List<DomContent> folds = groups.entrySet().stream()
                .map(group -> fold(
                        name(group.getKey()),
                        PageNumbers.counted(group.getValue().size(), noun),
                        groups.size() <= PageParts.FEW,
                        table.of(group.getValue())))
                .toList();
        List<DomContent> rest = folds.stream().skip(ACTORS_SHOWN).toList();
        return each(
                each(folds.stream().limit(ACTORS_SHOWN)),
                rest.isEmpty()
                        ? each()
                        : details(summary(PageNumbers.counted(rest.size(), "more actor")), each(rest.stream())));
    }

    private String name(@Nullable String actor) {
        return names.of(actor);
    }

    private static @Nullable String precise(@Nullable Double value) {
        return value == null ? null : PageNumbers.precise(value);
    }
}
