package effectledger.replay.balance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.balance.Balance.EffectSum;
import effectledger.replay.balance.Balance.TimeToKill;
import effectledger.replay.balance.Comparison.Group;
import effectledger.replay.report.Report;
import effectledger.replay.report.ReportRequest;
import effectledger.replay.report.Reports;
import effectledger.replay.report.html.ComparisonPage;
import effectledger.replay.report.html.ReportPage;
import org.junit.jupiter.api.Test;

class BalanceTest {
    /** The orc's lives last 2 s and 6 s from their first hits. The hit at 4 s is on its corpse. */
    private static final MemoryFight TWO_LIVES = recorded("""
            {'t':0,'type':'start','authority':'game','meta':{'map':'<b>Pit</b>'}}
            {'type':'spawn','actor':'orc','archetype':'Brute','attributes':{'Health':100}}
            {'type':'spawn','actor':'elf','archetype':'Archer','attributes':{'Health':50}}
            {'t':1,'type':'apply','effect':'Shot','source':'elf','target':'orc','changes':[{'attribute':'Health','base':40}]}
            {'t':3,'type':'apply','effect':'Shot','source':'elf','target':'orc','damage':60,'changes':[{'attribute':'Health','base':0}]}
            {'t':4,'type':'apply','effect':'Shot','source':'elf','target':'orc','damage':60}
            {'t':10,'type':'set','actor':'orc','changes':[{'attribute':'Health','base':100}]}
            {'t':11,'type':'apply','effect':'Trap','target':'orc','changes':[{'attribute':'Health','base':90}]}
            {'t':17,'type':'apply','effect':'Trap','target':'orc','changes':[{'attribute':'Health','base':0}]}
            {'t':20,'type':'end'}
            """);

    private static final MemoryFight NO_HEALTH = recorded("""
            {'t':0,'type':'start','authority':'game'}
            {'type':'spawn','actor':'orc'}
            {'t':10,'type':'end'}
            """);

    @Test
    void eachLifeIsTimedFromItsFirstHit() {
        Balance balance = Balance.of(TWO_LIVES);

        assertThat(balance.timeToKill()).isEqualTo(new TimeToKill(2, 4.0));
        assertThat(balance.effects())
                .containsExactly(new EffectSum("Shot", 3, 180, 0), new EffectSum("Trap", 2, 100, 0));
        assertThat(balance.archetypes())
                .extracting("archetype", "actors", "survivors", "deaths", "kills", "damage", "damageTaken")
                .containsExactly(
                        tuple("Archer", 1L, 1L, 0L, 1L, 180.0, 0.0), tuple("Brute", 1L, 0L, 2L, 0L, 0.0, 280.0));
    }

    @Test
    void aMeanIsOverKillsAndNotOverMatches() {
        Balance both = Balance.of(TWO_LIVES).plus(Balance.of(Skirmish.play(Skirmish.DUEL)));

        assertThat(both.timeToKill()).isEqualTo(new TimeToKill(3, (2 + 6 + 6) / 3.0));
    }

    @Test
    void aMatchWhoseHitsAreUnknownLowersNoMean() {
        Comparison comparison =
                new ComparisonTally("meta.map").add(TWO_LIVES).add(NO_HEALTH).result();

        assertThat(comparison.groups())
                .extracting(
                        Group::value,
                        group -> group.perMatchWithHits(group.balance().damage()))
                .containsExactly(tuple("<b>Pit</b>", 280.0), tuple(null, null));
        assertThat(comparison.total().perMatchWithHits(280)).isEqualTo(280);
        assertThat(ComparisonPage.render(comparison))
                .contains("&lt;b&gt;Pit", "unknown")
                .doesNotContain("<b>");
    }

    @Test
    void oneFightsPageChartsItsWindowOverTime() {
        Report report = Reports.of(TWO_LIVES, Plugins.none(), new ReportRequest(2_000_000L, 12_000_000L, false));

        assertThat(ReportPage.render(report, TWO_LIVES, null))
                .contains("From 3 s: 60 damage, 0 healing, 1 death", "From 11 s: 10 damage")
                .doesNotContain("From 1 s", "From 17 s");
    }

    private static MemoryFight recorded(String commands) {
        return Skirmish.play(Rulebook.EMPTY, commands);
    }
}
