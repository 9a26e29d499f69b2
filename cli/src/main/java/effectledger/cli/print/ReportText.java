package effectledger.cli.print;

import static effectledger.cli.print.Cells.decimal;
import static effectledger.cli.print.Cells.rounded;
import static effectledger.cli.print.Cells.seconds;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;
import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.bracketed;
import static effectledger.cli.print.Phrases.count;
import static effectledger.cli.print.Phrases.join;
import static effectledger.cli.print.Phrases.or;
import static effectledger.cli.print.ReportSections.NOBODY;
import static effectledger.cli.print.ReportSections.UNKNOWN;
import static effectledger.cli.print.ReportSections.amount;
import static effectledger.cli.print.ReportSections.percent;

import effectledger.cli.terminal.Terminal;
import effectledger.replay.report.Breakdown.Line;
import effectledger.replay.report.Breakdown.Ranking;
import effectledger.replay.report.Credit;
import effectledger.replay.report.Death;
import effectledger.replay.report.Extent;
import effectledger.replay.report.Figure;
import effectledger.replay.report.Report;
import effectledger.replay.report.Uptime;
import java.math.RoundingMode;
import java.util.List;

/** A report, section by section. */
public final class ReportText {
    private final Terminal terminal;
    private final ActorNames names;
    private final ReportSections sections;

    /** @param top the most rows of each table */
    public ReportText(Terminal terminal, ActorNames names, int top) {
        this.terminal = terminal;
        this.names = names;
        this.sections = new ReportSections(terminal, top);
    }

    public void print(Report report) {
        report.actors().forEach(actor -> names.learn(actor.actor(), actor.name()));
        heading(report);
        new BreakdownText(sections, names, report.damage(), Ranking.DAMAGE).print();
        new BreakdownText(sections, names, report.healing(), Ranking.HEALING).print();
        absorbs(report.absorbs());
        credit(report.credit());
        casts(report);
        uptimes(report);
        deaths(report);
        refusals(report.refusals());
        terminal.blank();
        new FindingTable(terminal, names).print(report);
    }

    private void heading(Report report) {
        terminal.line(join(" ", report.match(), bracketed(report.title())) + ", from " + seconds(report.fromMicros())
                + " s to " + seconds(report.toMicros()) + " s, under "
                + report.rulesLabel()
                + before(": ", report.outcome()));
        Extent extent = report.extent();
        if (extent != null && !extent.ended()) {
            terminal.line("Partial: the match had not ended. Its record stops at " + seconds(extent.tMicros()) + " s.");
        }
        Line damage = report.damage().total();
        Line healing = report.healing().total();
        terminal.line(join(
                ", ",
                amount(damage.known(Figure.amount)) + " damage",
                amount(healing.known(Figure.amount)) + " healing",
                count(report.actors().size(), "actor"),
                report.setsPlayersApart()
                        ? count(report.playerDeathCount(), "player death") + ", "
                                + count(report.deathCount() - report.playerDeathCount(), "other death")
                        : count(report.deathCount(), "death"),
                count(report.findingTotal(), "finding")));
        terminal.line("Per second: " + amount(damage.perSecond()) + " damage, " + amount(healing.effectivePerSecond())
                + " effective healing");
        if (damage.known(Figure.amount) == null) {
            terminal.line(Report.WHY_NO_HITS);
        }
    }

    private void absorbs(List<Report.Absorb> absorbs) {
        sections.table(
                "Damage absorbed: "
                        + rounded(absorbs.stream()
                                .mapToDouble(Report.Absorb::amount)
                                .sum()) + " in all",
                absorbs,
                List.of("CASTER", "SHIELD", ">HITS", ">AMOUNT", ">PER SECOND"),
                absorb -> List.of(
                        or(names.of(absorb.source()), absorb.effect() == null ? UNKNOWN : NOBODY),
                        or(absorb.effect(), UNKNOWN),
                        text(absorb.hits()),
                        rounded(absorb.amount()),
                        amount(absorb.perSecond())));
    }

    private void credit(Credit credit) {
        sections.table(
                "Damage owed to lasting effects: " + rounded(credit.gain()) + " in all; below zero is damage prevented",
                credit.shares(),
                List.of("EFFECT", "CASTER", ">HITS", ">AMOUNT"),
                share -> List.of(
                        share.effect(),
                        or(names.of(share.caster()), NOBODY),
                        text(share.hits()),
                        rounded(share.amount())));
        if (credit.status() == Credit.Status.unavailable) {
            terminal.blank();
            terminal.line("No credit for lasting effects" + before(": ", credit.reason()));
        }
    }

    private void casts(Report report) {
        sections.table(
                "Casts",
                report.playersFirst(report.casts(), Report.Casts::actor),
                List.of("ACTOR", "ABILITY", ">TIMES"),
                casts -> List.of(names.of(casts.actor()), casts.ability(), text(casts.count())));
    }

    private void uptimes(Report report) {
        boolean lasts = report.toMicros() > report.fromMicros();
        sections.table(
                "Uptime",
                report.playersFirst(report.uptimes(), Uptime::actor),
                List.of("ACTOR", "EFFECT", ">APPLIED", ">SECONDS", ">UPTIME", ">MEAN STACKS", ">MOST STACKS"),
                uptime -> List.of(
                        names.of(uptime.actor()),
                        uptime.effect(),
                        text(uptime.applications()),
                        time(uptime.activeMicros()),
                        lasts ? percent(uptime.fraction()) : UNKNOWN,
                        lasts
                                ? decimal(uptime.averageStacks())
                                        .setScale(2, RoundingMode.HALF_EVEN)
                                        .toPlainString()
                                : UNKNOWN,
                        text(uptime.maxStacks())));
    }

    private void deaths(Report report) {
        if (!report.setsPlayersApart()) {
            recaps(report.deaths(), report.deathCount());
            return;
        }
        terminal.blank();
        terminal.line(report.playerDeathCount() == 0 ? "No player died." : "Deaths of players");
        recaps(report.playerDeaths(), report.playerDeathCount());
        sections.table(
                "Other deaths",
                report.otherDeaths(),
                List.of("NAME", "OWNER", ">DEATHS"),
                deaths -> List.of(deaths.name(), names.of(deaths.owner()), text(deaths.count())));
        List<Death> others = report.recapsOfOthers();
        recaps(others, others.size());
    }

    private void recaps(List<Death> deaths, long count) {
        deaths.stream().limit(sections.top()).forEach(new DeathText(terminal, names)::print);
        if (deaths.size() < Math.min(count, sections.top())) {
            terminal.line("  and " + (count - deaths.size()) + " more; --from T shows later ones");
        } else {
            sections.rest(count);
        }
    }

    private void refusals(List<Report.RefusalCount> refusals) {
        sections.table(
                "Refused",
                refusals,
                List.of("REASON", "ACTOR", "WHAT", ">TIMES", ">FIRST EVENT"),
                refusal -> List.of(
                        refusal.reason(),
                        names.of(refusal.actor()),
                        or(refusal.effect(), refusal.ability()),
                        text(refusal.count()),
                        text(refusal.firstSeq())));
    }
}
