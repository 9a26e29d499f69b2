package effectledger.replay.report;

import static effectledger.replay.report.Fights.advance;
import static effectledger.replay.report.Fights.apply;
import static effectledger.replay.report.Fights.play;
import static effectledger.replay.report.Fights.report;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.replay.MemoryFight;
import org.junit.jupiter.api.Test;

class UptimeTest {
    @Test
    void anEffectStillActiveAtTheEndClosesThere() {
        MemoryFight fight = play(apply(6, "bard", "Mark", "orc"), "{'t':8,'type':'end'}");

        assertThat(report(fight).uptimes()).containsExactly(new Uptime("orc", "Mark", 1, 2_000_000, 0.25, 0.25, 1));
        assertThat(report(fight, 0, 1000)).isEqualTo(report(fight));
    }

    @Test
    void anEffectThatBeganBeforeTheWindowCountsFromItsStart() {
        MemoryFight fight = play(apply(1, "bard", "Hymn", "knight"), advance(30));

        assertThat(report(fight, 9, 13).uptimes())
                .containsExactly(new Uptime("knight", "Hymn", 0, 2_000_000, 0.5, 0.5, 1));
        assertThat(report(fight, 11, 13).uptimes()).isEmpty();
    }

    @Test
    void aWindowWithNoEventsStillSeesWhatIsActive() {
        MemoryFight fight = play(apply(1, "bard", "Hymn", "knight"), advance(30));

        assertThat(report(fight, 3, 4).uptimes()).containsExactly(new Uptime("knight", "Hymn", 0, 1_000_000, 1, 1, 1));
    }

    @Test
    void anEffectAppliedAndRemovedAtOneTimeIsListedWithNoUptime() {
        MemoryFight fight = play(
                apply(2, "bard", "Mark", "orc"), "{'t':2,'type':'remove','target':'orc','effect':'Mark'}", advance(4));

        assertThat(report(fight).uptimes()).containsExactly(new Uptime("orc", "Mark", 1, 0, 0, 0, 1));
    }

    @Test
    void overlappingInstancesCountOnceButTheirStacksAddUp() {
        MemoryFight fight = play(apply(0, "bard", "Hymn", "knight"), apply(5, "orc", "Hymn", "knight"), advance(20));

        assertThat(report(fight).uptimes()).containsExactly(new Uptime("knight", "Hymn", 2, 15_000_000, 0.75, 1, 2));
    }

    @Test
    void stacksAreWeightedByTheTimeTheyLast() {
        MemoryFight fight = play(
                apply(0, "bard", "Mark", "orc"),
                "{'t':2,'type':'apply','effect':'Mark','target':'orc','stacks':3}",
                "{'t':4,'type':'remove','effect':'Mark','target':'orc','stacks':1}",
                advance(8));

        assertThat(report(fight).uptimes())
                .containsExactly(new Uptime("orc", "Mark", 2, 8_000_000, 1, (2 * 1 + 2 * 4 + 4 * 3) / 8.0, 4));
    }

    @Test
    void inhibitedTimeDoesNotCount() {
        MemoryFight fight = play(apply(0, "orc", "Haste", "orc"), apply(1, "knight", "Stun", "orc"), advance(4));

        assertThat(report(fight).uptimes()).contains(new Uptime("orc", "Haste", 1, 3_000_000, 0.75, 0.75, 1));
    }

    @Test
    void aDespawnEndsItsActorsEffects() {
        MemoryFight fight = play(apply(0, "bard", "Mark", "orc"), "{'t':1,'type':'despawn','actor':'orc'}", advance(4));

        assertThat(report(fight).uptimes()).containsExactly(new Uptime("orc", "Mark", 1, 1_000_000, 0.25, 0.25, 1));
    }
}
