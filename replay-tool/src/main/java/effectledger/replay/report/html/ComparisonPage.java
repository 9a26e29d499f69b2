package effectledger.replay.report.html;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.header;
import static j2html.TagCreator.main;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import effectledger.replay.balance.Balance.ArchetypeSum;
import effectledger.replay.balance.Balance.EffectSum;
import effectledger.replay.balance.Comparison;
import effectledger.replay.balance.Comparison.Group;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** A report on many matches as one page, with a colour for each group. */
public final class ComparisonPage {
    private final Comparison comparison;
    private final List<Group> charted;
    private final BarChart<Group> chart;

    private ComparisonPage(Comparison comparison) {
        this.comparison = comparison;
        Set<Group> largest = comparison.compared().stream()
                .sorted(Comparator.comparingLong(Group::matches).reversed())
                .limit(BarChart.COLOURS)
                .collect(toSet());
        charted = comparison.compared().stream().filter(largest::contains).toList();
        chart = new BarChart<>(charted, comparison::label);
    }

    /** The page's text, to be saved as UTF-8. */
    public static String render(Comparison comparison) {
        return new ComparisonPage(comparison).text();
    }

    private String text() {
        long matches = comparison.total().matches();
        String title = PageNumbers.amount((double) matches)
                + (matches == 1 ? " match" : " matches")
                + (comparison.by() == null ? "" : " by " + comparison.by());
        return PageFrame.around(
                title,
                header(div("Effect Ledger · report").withClass("eyebrow"), h1(title)),
                main(
                        PageParts.titled("groups", "Matches", each(table(), caveats())),
                        timeToKill(),
                        effects("damage", "Damage per match, by effect", EffectSum::damage),
                        effects("healing", "Healing per match, by effect", EffectSum::healing),
                        archetypes(
                                "survival",
                                "Actors who never died",
                                PageNumbers::percent,
                                sum -> (double) sum.survivors() / sum.actors()),
                        archetypes(
                                "kills",
                                "Kills per actor",
                                PageNumbers::amount,
                                sum -> (double) sum.kills() / sum.actors())));
    }

    private DomContent table() {
        return new PageTable<Group>()
                .text(requireNonNullElse(comparison.by(), "Group"), comparison::label)
                .amount("Matches", group -> (double) group.matches())
                .amount("Length (s)", group -> group.perMatch(group.balance().seconds()))
                .amount(
                        "Deaths",
                        group -> group.perMatch((double) group.balance().deaths()))
                .amount(
                        "Damage",
                        group -> group.perMatchWithHits(group.balance().damage()))
                .amount(
                        "Healing",
                        group -> group.perMatchWithHits(group.balance().healing()))
                .amount("Findings", Group::findingsPerCheckedMatch)
                .of(comparison.compared());
    }

    private DomContent caveats() {
        return PageParts.note("Figures are means for one match."
                + comparison.caveats().stream().map(" "::concat).collect(joining())
                + (charted.size() == comparison.compared().size()
                        ? ""
                        : " The charts show the " + charted.size() + " largest groups."));
    }

    private DomContent timeToKill() {
        return archetypes(
                "time-to-kill",
                "Seconds from the first hit to the death, by victim",
                PageNumbers::amount,
                sum -> sum.timeToKill().meanSeconds());
    }

    private DomContent effects(String id, String title, ToDoubleFunction<EffectSum> figure) {
        List<BarChart.Row<Group>> rows = comparison.total().balance().effects().stream()
                .filter(sum -> figure.applyAsDouble(sum) > 0)
                .sorted(Comparator.comparingDouble(figure).reversed())
                .map(sum -> new BarChart.Row<Group>(
                        requireNonNullElse(sum.effect(), "(none)"),
                        group -> group.perMatchWithHits(
                                figure.applyAsDouble(group.balance().effect(sum.effect())))))
                .toList();
        return section(id, title, rows, PageNumbers::amount);
    }

    private DomContent archetypes(
            String id, String title, Function<Double, String> format, PageTable.Amount<ArchetypeSum> figure) {
        List<BarChart.Row<Group>> rows = comparison.total().balance().archetypes().stream()
                .filter(sum -> figure.of(sum) != null)
                .sorted(Comparator.comparingLong(ArchetypeSum::actors).reversed())
                .map(all -> new BarChart.Row<Group>(requireNonNullElse(all.archetype(), "(no archetype)"), group -> {
                    ArchetypeSum sum = group.balance().archetype(all.archetype());
                    return sum.actors() == 0 ? null : figure.of(sum);
                }))
                .toList();
        return section(id, title, rows, format);
    }

    private DomContent section(
            String id, String title, List<BarChart.Row<Group>> rows, Function<Double, String> format) {
        return rows.isEmpty() ? each() : PageParts.titled(id, title, chart.of(rows, format));
    }
}
