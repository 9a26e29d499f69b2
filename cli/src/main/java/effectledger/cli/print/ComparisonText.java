package effectledger.cli.print;

import static effectledger.cli.print.Cells.rounded;
import static effectledger.cli.print.Cells.whole;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.balance.Balance;
import effectledger.replay.balance.Balance.ArchetypeSum;
import effectledger.replay.balance.Balance.EffectSum;
import effectledger.replay.balance.Comparison;
import effectledger.replay.balance.Comparison.Group;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A report on many matches. Groups differ in size, so most figures are for one match or one actor. */
public record ComparisonText(Terminal terminal, Comparison comparison, int top) {
    public void print() {
        Group total = comparison.total();
        terminal.line(Phrases.count(total.matches(), "match") + Phrases.before(", by ", comparison.by()));
        groups();
        effects("DAMAGE PER MATCH", EffectSum::damage);
        effects("HEALING PER MATCH", EffectSum::healing);
        archetypes();
        List<String> caveats = comparison.caveats();
        if (!caveats.isEmpty()) {
            terminal.blank();
            caveats.forEach(terminal::line);
        }
    }

    private void groups() {
        terminal.blank();
        try (TextTable table = new TextTable(
                terminal,
                "GROUP",
                ">MATCHES",
                ">MEAN LENGTH (S)",
                ">TIME TO KILL (S)",
                ">DEATHS/MATCH",
                ">DAMAGE/MATCH",
                ">HEALING/MATCH",
                ">FINDINGS")) {
            for (Group group : first(comparison.compared())) {
                Balance sums = group.balance();
                table.row(
                        comparison.label(group),
                        whole(group.matches()),
                        Cells.mean(group.perMatch(sums.seconds())),
                        Cells.mean(sums.timeToKill().meanSeconds()),
                        Cells.mean(group.perMatch((double) sums.deaths())),
                        amount(group, sums.damage()),
                        amount(group, sums.healing()),
                        group.checked() == 0 ? "unknown" : whole(group.findings()));
            }
        }
        rest(comparison.compared());
    }

    private void effects(String title, ToDoubleFunction<EffectSum> figure) {
        List<EffectSum> ranked = comparison.total().balance().effects().stream()
                .filter(sum -> figure.applyAsDouble(sum) > 0)
                .sorted(Comparator.comparingDouble(figure).reversed())
                .toList();
        if (ranked.isEmpty()) {
            return;
        }
        List<Group> groups = first(comparison.compared());
        List<TextTable.Column> columns = new ArrayList<>(List.of(new TextTable.Column(title, false)));
        groups.forEach(group -> columns.add(new TextTable.Column(comparison.label(group), true)));
        terminal.blank();
        try (TextTable table = new TextTable(terminal, columns)) {
            for (EffectSum sum : first(ranked)) {
                Stream<String> cells = groups.stream()
                        .map(group -> amount(
                                group, figure.applyAsDouble(group.balance().effect(sum.effect()))));
                table.row(Stream.concat(Stream.of(Phrases.or(sum.effect(), "(none)")), cells)
                        .toArray(String[]::new));
            }
        }
        rest(ranked);
    }

    private void archetypes() {
        List<ArchetypeSum> all = comparison.total().balance().archetypes();
        terminal.blank();
        try (TextTable table = new TextTable(
                terminal,
                "ARCHETYPE",
                "GROUP",
                ">ACTORS",
                ">SURVIVE",
                ">DEATHS",
                ">KILLS",
                ">DAMAGE/ACTOR",
                ">KILLED IN (S)")) {
            for (ArchetypeSum archetype : first(all)) {
                for (Group group : first(comparison.compared())) {
                    ArchetypeSum sum = group.balance().archetype(archetype.archetype());
                    if (sum.actors() > 0) {
                        table.row(
                                Phrases.or(archetype.archetype(), "(none)"),
                                comparison.label(group),
                                whole(sum.actors()),
                                rounded(100.0 * sum.survivors() / sum.actors()) + "%",
                                whole(sum.deaths()),
                                whole(sum.kills()),
                                group.matchesWithHits() == 0 ? "unknown" : rounded(sum.damage() / sum.actors()),
                                Cells.mean(sum.timeToKill().meanSeconds()));
                    }
                }
            }
        }
        rest(all);
    }

    private static String amount(Group group, double sum) {
        Double mean = group.perMatchWithHits(sum);
        return mean == null ? "unknown" : rounded(mean);
    }

    private <T> List<T> first(List<T> all) {
        return all.subList(0, Math.min(all.size(), top));
    }

    private void rest(List<?> all) {
        if (all.size() > top) {
            terminal.line("and " + (all.size() - top) + " more; raise --top to see them");
        }
    }
}
