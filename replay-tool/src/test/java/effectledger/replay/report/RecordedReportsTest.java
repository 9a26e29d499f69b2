package effectledger.replay.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Rulebook;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.report.Breakdown.Line;
import effectledger.replay.report.Death.Blow;
import effectledger.replay.report.html.ReportPage;
import java.util.List;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;

/** A game tells as much of a hit as it likes, and a report shows the rest as unknown. */
class RecordedReportsTest {
    private static final String OPENING = """
            {'t':0,'type':'start','authority':'game'}
            {'type':'spawn','actor':'ann','player':'p1'}
            {'type':'spawn','actor':'orc','attributes':{'%s':100}}
            """;

    private static Report report(String health, String... commands) {
        return Fights.report(Skirmish.play(Rulebook.EMPTY, OPENING.formatted(health) + String.join("\n", commands)));
    }

    private static String hit(String effect, int healthLeft, String more) {
        return "{'t':2,'type':'apply','source':'ann','target':'orc','effect':'%s','changes':[{'attribute':'Health','base':%d}]%s}"
                .formatted(effect, healthLeft, more);
    }

    @Test
    void whatTheGameNeverReportedIsUnknown() {
        Report report = report("Health", hit("Shot", 60, ""), hit("Mend", 70, ""), hit("Shot", 0, ""));

        assertThat(report.damage().total().unknown()).containsExactly(Figure.absorbed, Figure.overkill);
        assertThat(report.healing().total().unknown()).containsExactly(Figure.overheal);
        assertThat(report.deaths().get(0).lastHits().get(2).unknown()).contains(Figure.overkill);
        assertThat(report.credit().status()).isEqualTo(Credit.Status.notApplicable);
        assertThat(Jsoup.parse(ReportPage.render(report))
                        .selectFirst("#damage tbody tr")
                        .text())
                .isEqualTo("ann 110 55 100.0% unknown unknown 2");
    }

    @Test
    void whatItDidReportIsKnownEvenIfItIsNothing() {
        Report report = report("Health", hit("Shot", 60, ",'damage':45,'absorbed':5"), hit("Kick", 50, ""));

        assertThat(report.damage().byEffect())
                .extracting(Line::effect, line -> line.known(Figure.absorbed), line -> line.known(Figure.overkill))
                .containsExactly(tuple("Shot", 5.0, 0.0), tuple("Kick", 0.0, null));
    }

    @Test
    void noHitIsNoDamageOnlyIfTheGameReportsHealth() {
        assertThat(report("health").damage().total().known(Figure.amount)).isZero();
        assertThat(report("HP").damage().total().known(Figure.amount)).isNull();
    }

    @Test
    void aRecapHoldsOnlyTheLifeThatEnded() {
        MemoryFight fight = Skirmish.play(Rulebook.EMPTY, OPENING.formatted("Health") + """
                {'t':1,'type':'apply','target':'orc','effect':'Slow','handle':'1'}
                {'t':2,'type':'apply','target':'orc','effect':'First','changes':[{'attribute':'Health','base':0}]}
                {'t':2.5,'type':'remove','target':'orc','handle':'1'}
                {'t':3,'type':'apply','target':'orc','effect':'OnTheCorpse','damage':5}
                {'t':4,'type':'set','actor':'orc','changes':[{'attribute':'Health','base':100}]}
                {'t':5,'type':'apply','target':'orc','effect':'Second','changes':[{'attribute':'Health','base':0}]}
                """);

        for (double from : new double[] {0, 4.5}) {
            List<Death> deaths = Fights.report(fight, from, 5).deaths();
            Death second = deaths.get(deaths.size() - 1);
            assertThat(second.lastHits()).extracting(Blow::effect).containsExactly("Second");
            assertThat(second.hitCount()).isOne();
            assertThat(second.justEnded()).isEmpty();
        }
    }

    @Test
    void whereTheGameSignalsDeathsOnlyItsSignalEndsALife() {
        String death = "{'type':'signal','actor':'orc','signal':'Event.Death'}";
        String commands = OPENING.formatted("Health").replace("'game'", "'game','deaths':'reported'")
                + String.join(
                        "\n",
                        hit("Shot", 0, ""),
                        hit("Mend", 50, ""),
                        hit("Kick", 9, ""),
                        death,
                        hit("Stab", 0, ""),
                        death);

        assertThat(Fights.report(Skirmish.play(Rulebook.EMPTY, commands)).deaths())
                .extracting(recap -> recap.lastHits().stream().map(Blow::effect).toList())
                .containsExactly(List.of("Shot", "Mend", "Kick"), List.of("Stab"));
    }
}
