package effectledger.replay.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Derivation.Contribution;
import effectledger.engine.Derivation.Standing;
import effectledger.engine.Hit;
import effectledger.engine.Plugins;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.Smite;
import effectledger.replay.explain.ValueExplanation.BaseWrite;
import effectledger.replay.file.FightFile;
import effectledger.replay.state.Moment;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Share;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
    private static final MemoryFight DUEL = Skirmish.play(Skirmish.DUEL);
    private static final Plugins NONE = Plugins.none();

    @Test
    void aValueShowsItsModifiersAndWhyOneDoesNotCount() {
        ValueExplanation hasted = Explain.value(DUEL, NONE, "orc", "speed", Moment.atTime(2_000_000));
        ValueExplanation stunned = Explain.value(DUEL, NONE, "orc", "speed", Moment.atTime(4_000_000));

        assertThat(hasted.current()).isEqualTo(15);
        assertThat(hasted.caveat()).isNull();
        assertThat(hasted.derivation().channels().get(0).modifiers())
                .extracting(Contribution::effect, Contribution::appliedSeq, Contribution::standing)
                .containsExactly(tuple("Haste", Skirmish.answer(DUEL, 3).getSeq(), Standing.COUNTS));
        assertThat(stunned.derivation().channels().get(0).modifiers())
                .extracting(Contribution::standing)
                .containsExactly(Standing.INHIBITED);
    }

    @Test
    void aValueListsTheWritesToItsBase() {
        assertThat(Explain.value(DUEL, NONE, "orc", "Health", Moment.atTime(4_000_000))
                        .recentWrites())
                .extracting(BaseWrite::effect, BaseWrite::before, BaseWrite::after)
                .containsExactly(
                        tuple(null, null, 100f),
                        tuple("Strike", 100f, 70f),
                        tuple("Execute", 70f, 69f),
                        tuple("Burn", 69f, 67f));
    }

    @Test
    void aHitShowsItsInputsStepsAndShares() {
        HitExplanation strike = Explain.hit(DUEL, NONE, Skirmish.answer(DUEL, 5).getSeq());

        assertThat(strike.caveat()).isNull();
        assertThat(strike.command().getSeq()).isEqualTo(5);
        assertThat(strike.hits().get(0).inputs()).contains(new Hit.Input("target.Armor", 5));
        assertThat(strike.hits().get(0).steps())
                .extracting(Hit.Step::name, Hit.Step::value)
                .containsExactly(tuple("raw", 45f), tuple("dealt", 40f));
        assertThat(strike.event().getWrites().get(0).getShares())
                .extracting(Share::getEffect, Share::getAttribute, Share::getAmount)
                .containsExactly(tuple("Ward", null, 10f), tuple(null, "Health", 30f));
    }

    @Test
    void aTickIsExplainedThoughItsCommandComesAfterIt() {
        Event tick = Skirmish.first(
                DUEL, event -> event.getType() == EventType.PeriodExecuted && event.getTMicros() == 5_000_000);
        HitExplanation explained = Explain.hit(DUEL, NONE, tick.getSeq());

        assertThat(explained.command().getSeq()).isEqualTo(9);
        assertThat(explained.hits().get(0).outputs().get(0).magnitude()).isEqualTo(2);
    }

    @Test
    void explanationsAreTheSameOnEitherSideOfACheckpoint(@TempDir Path folder) {
        MemoryFight played = Skirmish.play(Skirmish.brawl(7, 3_000));
        Fight file = FightFile.open(Skirmish.save(played, folder));
        long checkpoint = Skirmish.lastCheckpoint(file).getSeq();

        for (long seq = checkpoint - 5; seq < checkpoint + 15; seq++) {
            assertThat(Explain.hit(file, NONE, seq)).isEqualTo(Explain.hit(played, NONE, seq));
            assertThat(Explain.value(file, NONE, "a0", "Health", Moment.atSeq(seq))
                            .recentWrites())
                    .hasSize(10)
                    .isEqualTo(Explain.value(played, NONE, "a0", "Health", Moment.atSeq(seq))
                            .recentWrites());
        }
    }

    @Test
    void aHitThatTheRerunDoesNotGiveShowsTheRecordAndNoWorking() {
        long seq = Skirmish.answer(DUEL, 5).getSeq();
        List<Event> events = Skirmish.copyOf(DUEL);
        events.get((int) seq - 1).getWrites().get(0).setAmount(300);
        HitExplanation explained = Explain.hit(new MemoryFight(DUEL.rules(), events), NONE, seq);

        assertThat(explained.hits()).isEmpty();
        assertThat(explained.event().getWrites().get(0).getAmount()).isEqualTo(300);
        assertThat(explained.caveat()).contains("gives 40 for writes[0].amount, where the record has 300");
    }

    @Test
    void withoutItsPluginAHitSaysSoAndAValueStillWorks() {
        assertThat(Explain.hit(Smite.FIGHT, Smite.plugins("1", 30), 3).hits()).hasSize(1);
        assertThat(Explain.hit(Smite.FIGHT, NONE, 3).caveat()).contains("Smite is not on the class path");
        assertThat(Explain.value(Smite.FIGHT, NONE, "orc", "Health", Moment.END).current())
                .isEqualTo(70);
    }

    @Test
    void anUnknownNameListsTheKnownOnes() {
        assertThatThrownBy(() -> Explain.value(DUEL, NONE, "Orc", "Health", Moment.END))
                .hasMessageContaining("knight, orc");
        assertThatThrownBy(() -> Explain.value(DUEL, NONE, "orc", "Helth", Moment.END))
                .hasMessageContaining("Health, MaxHealth");
    }
}
