package effectledger.replay.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Plugins;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.timeline.Timeline;
import effectledger.replay.timeline.Window;
import effectledger.replay.whatif.Outcome.AttributeShift;
import effectledger.replay.whatif.Outcome.Fate;
import effectledger.replay.whatif.Outcome.FinalDifference;
import effectledger.replay.whatif.Outcome.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WhatIfTest {
    private static final MemoryFight DUEL = Skirmish.play(Skirmish.DUEL);

    @Test
    void noChangeMakesNoDifference() {
        Outcome outcome = without(Skirmish.play(Skirmish.brawl(3, 300)));

        assertThat(outcome.firstDivergence()).isNull();
        assertThat(outcome.differences()).isEmpty();
        assertThat(outcome.fates()).isEmpty();
    }

    @Test
    void withoutTheKillingBlowTheOrcLives() {
        Outcome outcome = without(DUEL, 10L);

        assertThat(outcome.firstDivergence().commandSeq()).isEqualTo(10);
        assertThat(outcome.firstDivergence().before().getEffect()).isEqualTo("Strike");
        assertThat(outcome.differences())
                .containsExactly(new FinalDifference("orc", "attribute", "Health", 0f, 61f, 0f, 61f));
        assertThat(outcome.fates()).containsExactly(new Fate("orc", null, "survives", 8_000_000L, null, 1, 0));
        assertThat(outcome.names()).isEqualTo(Map.of("orc", "Orc"));
    }

    @Test
    void aCommandThatNeededTheOneLeftOutIsNewlyRefused() {
        assertThat(without(DUEL, 6L).newlyRefused())
                .extracting(Refusal::commandSeq, Refusal::reason)
                .containsExactly(tuple(7L, "tags"));
    }

    @Test
    void leavingACommandOutOpensNoGapAndShiftsNoTime() {
        MemoryFight fight = Skirmish.play("""
                {'t':0,'type':'spawn','actor':'orc'}
                {'t':7,'type':'apply','effect':'Mend','target':'orc'}
                {'type':'apply','effect':'Stun','target':'orc'}
                """);
        Timeline changed = WhatIf.timelines(fight, Plugins.none(), new Change(Set.of(2L), null))
                .changed()
                .window(new Window(null, null, List.of(), List.of(), 100));

        assertThat(changed.marks()).isEmpty();
        assertThat(changed.lanes())
                .singleElement()
                .satisfies(lane -> assertThat(lane.spans().get(0).fromMicros()).isEqualTo(7_000_000));
    }

    @Test
    void aPatchDivergesWhereItFirstMattersAndSumsUp() {
        Change patch = new Change(
                Set.of(), Skirmish.rules(Skirmish.RULES_TEXT.replace("raw - target.Armor", "raw - 4 * target.Armor")));
        Outcome outcome = WhatIf.run(DUEL, Plugins.none(), patch);
        Outcome untouched = WhatIf.run(Skirmish.play("{'t':0,'type':'spawn','actor':'orc'}"), Plugins.none(), patch);

        assertThat(outcome.firstDivergence().commandSeq()).isEqualTo(5);
        assertThat(outcome.firstDivergence().field()).isEqualTo("changes[Health].base");
        assertThat(WhatIfSummary.EMPTY.plus(outcome).plus(untouched).plus(outcome))
                .extracting("matches", "diverged", "newlyRefused", "survive", "die", "attributes")
                .containsExactly(3L, 2L, 0L, 2L, 0L, List.of(new AttributeShift("Health", 2, 16)));
    }

    @Test
    void anAdoptedObservationDoesNotEraseTheDifference() {
        MemoryFight fight = Skirmish.play("""
                {'t':0,'type':'spawn','actor':'orc'}
                {'type':'apply','effect':'Strike','target':'orc','setByCaller':{'Data.Damage':35}}
                {'type':'observe','actor':'orc','attribute':'health','value':50,'adopt':true}
                """);
        Outcome outcome = without(fight, 2L);

        assertThat(outcome.ignoredAdoptions()).isEqualTo(1);
        assertThat(outcome.differences())
                .extracting(FinalDifference::before, FinalDifference::after)
                .containsExactly(tuple(70f, 100f));
    }

    @Test
    void aLifeOwedToAnAdoptedObservationIsPointedOut() {
        MemoryFight fight = Skirmish.play("""
                {'t':0,'type':'spawn','actor':'orc'}
                {'type':'apply','effect':'Strike','target':'orc','setByCaller':{'Data.Damage':65}}
                {'type':'observe','actor':'orc','attribute':'Health','value':100,'adopt':true}
                {'type':'apply','effect':'Strike','target':'orc','setByCaller':{'Data.Damage':65}}
                """);

        assertThat(without(fight, 3L).notes())
                .containsExactly("orc lives in the record, but dies once observations are not adopted.");
    }

    @Test
    void aLogsFirstReportAndMaximaAreStillAdopted() {
        MemoryFight fight = Skirmish.play("""
                {'seq':0,'t':0,'type':'start','rules':'skirmish','timers':'reported'}
                {'seq':1,'t':0,'type':'spawn','actor':'boss'}
                {'seq':2,'t':1,'type':'observe','actor':'boss','attribute':'MaxHealth','value':9000,'adopt':true}
                {'seq':3,'t':1,'type':'observe','actor':'boss','attribute':'Health','value':9000,'adopt':true}
                {'seq':4,'t':2,'type':'apply','effect':'Strike','target':'boss','setByCaller':{'Data.Damage':505}}
                {'seq':5,'t':2,'type':'observe','actor':'boss','attribute':'Health','value':8500,'adopt':true}
                {'seq':6,'t':3,'type':'observe','actor':'boss','attribute':'MaxHealth','value':8800,'adopt':true}
                """);

        assertThat(without(fight, 4L).differences())
                .extracting(FinalDifference::name, FinalDifference::before, FinalDifference::after)
                .containsExactly(tuple("Health", 8500f, 8800f));
    }

    @Test
    void theStartAndCommandsThatNeverCameCannotBeLeftOut() {
        assertThatThrownBy(() -> without(DUEL, 0L)).hasMessageContaining("is the start");
        assertThatThrownBy(() -> without(DUEL, 99L)).hasMessageContaining("no command 99");
    }

    private static Outcome without(MemoryFight fight, Long... seqs) {
        return WhatIf.run(fight, Plugins.none(), new Change(Set.of(seqs), null));
    }
}
