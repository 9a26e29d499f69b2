package effectledger.cli.print;

import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.count;
import static effectledger.cli.print.Phrases.join;
import static effectledger.cli.print.Phrases.or;

import effectledger.cli.terminal.Table;
import effectledger.cli.terminal.Terminal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * A report, section by section.
 *
 * @param top the most rows of each table
 */
public record ReportText(Terminal terminal, Names names, int top) {
    private static final String NOBODY = "(nobody)";

    public void print(Doc report) {
        report.list("actors").forEach(actor -> names.learn(actor.text("actor"), actor.text("name")));
        terminal.line(report.text("match") + ", from " + report.text("from") + " s to " + report.text("to")
                + " s, under " + join(" ", report.text("rules"), report.text("rulesVersion")));
        terminal.line(join(
                ", ",
                report.get("damage").get("total").rounded("amount") + " damage",
                report.get("healing").get("total").rounded("amount") + " healing",
                count(report.list("actors").size(), "actor"),
                count(report.count("deathCount"), "death"),
                count(findingCount(report), "finding")));
        breakdown("Damage", report.get("damage"), "overkill");
        breakdown("Healing", report.get("healing"), "overheal");
        credit(report.get("credit"));
        uptimes(report.list("uptimes"));
        report.list("deaths").stream().limit(top).forEach(new DeathText(terminal, names)::print);
        rest(report.count("deathCount"));
        refusals(report.list("refusals"));
        terminal.blank();
        new FindingTable(terminal, names).print(report.list("findings"), findingCount(report));
    }

    private static long findingCount(Doc report) {
        return report.list("findingCounts").stream()
                .mapToLong(kind -> kind.count("count"))
                .sum();
    }

    private void breakdown(String title, Doc breakdown, String excess) {
        lines(title, breakdown, "Source", excess, line -> or(names.in(line, "source"), NOBODY));
        lines(title, breakdown, "Target", excess, line -> names.in(line, "target"));
        lines(title, breakdown, "Effect", excess, line -> line.text("effect"));
    }

    private void lines(String title, Doc breakdown, String by, String excess, Function<Doc, String> label) {
        BigDecimal total = breakdown.get("total").decimal("amount");
        section(
                title + " by " + by.toLowerCase(Locale.ROOT),
                breakdown.list("by" + by),
                List.of(upper(by), ">HITS", ">AMOUNT", ">SHARE", ">EFFECTIVE", ">ABSORBED", ">" + upper(excess)),
                line -> List.of(
                        label.apply(line),
                        line.text("hits"),
                        line.rounded("amount"),
                        total.signum() == 0
                                ? ""
                                : percent(line.decimal("amount").divide(total, MathContext.DECIMAL64)),
                        line.rounded("effective"),
                        line.rounded("absorbed"),
                        line.rounded(excess)));
    }

    private void credit(Doc credit) {
        section(
                "Damage owed to lasting effects: " + credit.rounded("gain") + " in all; below zero is damage prevented",
                credit.list("shares"),
                List.of("EFFECT", "CASTER", ">HITS", ">AMOUNT"),
                share -> List.of(
                        share.text("effect"),
                        or(names.in(share, "caster"), NOBODY),
                        share.text("hits"),
                        share.rounded("amount")));
        if (credit.text("status").equals("unavailable")) {
            terminal.blank();
            terminal.line("No credit for lasting effects" + before(": ", credit.text("reason")));
        }
    }

    private void uptimes(List<Doc> uptimes) {
        section(
                "Uptime",
                uptimes,
                List.of("ACTOR", "EFFECT", ">APPLIED", ">SECONDS", ">UPTIME", ">MEAN STACKS", ">MOST STACKS"),
                uptime -> List.of(
                        names.in(uptime, "actor"),
                        uptime.text("effect"),
                        uptime.text("applications"),
                        uptime.time("active"),
                        percent(uptime.decimal("fraction")),
                        uptime.decimal("averageStacks")
                                .setScale(2, RoundingMode.HALF_EVEN)
                                .toPlainString(),
                        uptime.text("maxStacks")));
    }

    private void refusals(List<Doc> refusals) {
        section(
                "Refused by the rules",
                refusals,
                List.of("REASON", "ACTOR", "WHAT", ">TIMES", ">FIRST EVENT"),
                refusal -> List.of(
                        refusal.text("reason"),
                        names.in(refusal, "actor"),
                        or(refusal.text("effect"), refusal.text("ability")),
                        refusal.text("count"),
                        refusal.text("firstSeq")));
    }

    private void section(String title, List<Doc> items, List<String> headings, Function<Doc, List<String>> cells) {
        if (items.isEmpty()) {
            return;
        }
        terminal.blank();
        terminal.line(title);
        try (Table table = new Table(terminal, headings.toArray(String[]::new)).indented()) {
            items.stream()
                    .limit(top)
                    .forEach(item -> table.row(cells.apply(item).toArray(String[]::new)));
        }
        rest(items.size());
    }

    private void rest(long total) {
        if (total > top) {
            terminal.line("  and " + (total - top) + " more; --top N shows more");
        }
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }

    private static String percent(BigDecimal fraction) {
        return fraction.movePointRight(2).setScale(1, RoundingMode.HALF_EVEN) + "%";
    }
}
