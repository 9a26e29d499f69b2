package effectledger.replay.checking;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Verdict;
import effectledger.engine.Verdict.Outcome;
import effectledger.engine.Verdict.Why;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One fault gives one finding, and does not hide the next fault. */
class OneFaultTest {
    private final CheckedMatch match = new CheckedMatch("""
            attributes: {Power: {}, Armor: {}, Score: {}}
            effects:
              Rage: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
              Punch: {modifiers: [{attribute: Score, op: AddBase, magnitude: {attribute: Power, from: source}}]}
              Arrow: {modifiers: [{attribute: Score, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}]}
              Aura: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: {attribute: Power, from: source}}]}
              Plate: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: 1}]}
              Burn: {duration: infinite, period: 1, executeOnApplication: false}
            """);

    @BeforeEach
    void spawn() {
        match.send("'type':'spawn','actor':'elf','attributes':{'Power':10}");
        match.send("'type':'spawn','actor':'orc','attributes':{'Score':0,'Armor':0}");
    }

    @ParameterizedTest
    @CsvSource({"Punch", "Arrow"})
    void aHitMayReadAMisreportedCurrentOrTheTrueOne(String effect) {
        misreportPower();

        assertThat(hit(effect, 15).outcome()).isEqualTo(Outcome.AGREED);
        assertThat(hit(effect, 900).outcome()).isEqualTo(Outcome.AGREED);
        assertThat(hit(effect, 15).outcome()).isEqualTo(Outcome.AGREED);
        assertThat(match.kinds()).containsExactly("mismatch");
    }

    @ParameterizedTest
    @CsvSource({"30, write AddBase between", "1000, write AddBase", "2, write AddBase"})
    void aHitThatReadsNeitherIsFoundAndHasNoDirectionBetweenThem(int magnitude, String detail) {
        misreportPower();
        hit("Punch", magnitude);

        assertThat(match.kinds()).containsExactly("mismatch", "wrong-magnitude");
        assertThat(match.findings().get(1).getDetail()).isEqualTo(detail);
    }

    @Test
    void anArrowMayHaveLeftWhileTheCurrentWasMisreported() {
        misreportPower();
        match.send("'type':'remove','t':1,'target':'elf','handle':'r','changes':[{'attribute':'Power','current':10}]");

        assertThat(hit("Arrow", 15).why()).isEqualTo(Why.UNKNOWN_INPUT);
        assertThat(hit("Punch", 15).outcome()).isEqualTo(Outcome.DIFFERED);
        match.send("'type':'advance','t':7");
        assertThat(hit("Arrow", 15).outcome()).isEqualTo(Outcome.DIFFERED);
    }

    @Test
    void aSpecMayHaveCapturedTheTrueCurrent() {
        misreportPower();
        match.send("'type':'makeSpec','spec':'s','effect':'Arrow','source':'elf'");
        match.send("'type':'apply','spec':'s','target':'orc','writes':[{'attribute':'Score','magnitude':15}]");

        assertThat(match.kinds()).containsExactly("mismatch");
    }

    @Test
    void whatFollowsOrObservesTheTrueCurrentIsNotBlamed() {
        match.send("'type':'apply','effect':'Aura','source':'elf','target':'orc','handle':'a',"
                + "'changes':[{'attribute':'Armor','current':10}]");
        misreportPower();
        match.send("'type':'set','actor':'orc','changes':[{'attribute':'Armor','current':15}]");
        match.send("'type':'apply','effect':'Plate','target':'orc','handle':'p',"
                + "'changes':[{'attribute':'Armor','current':16}]");
        match.send("'type':'observe','actor':'elf','attribute':'Power','value':15");

        assertThat(match.kinds()).containsExactly("mismatch");
    }

    @ParameterizedTest
    @CsvSource({
        "1 1.5 3 4, early-tick",
        "1 1.5 2.5 3.5, early-tick",
        "1 1.5 2 2.5, early-tick early-tick early-tick",
        "1 1.5 3 3.5, early-tick early-tick",
        "1 1.5 3.5, early-tick late-tick",
        "1 1.1 1.2 1.3 4, early-tick early-tick early-tick late-tick"
    })
    void afterAnEarlyTickTheTimerMayKeepItsPhaseOrStartAfresh(String times, String kinds) {
        match.send("'type':'apply','effect':'Burn','target':'orc','handle':'b'");
        for (String t : times.split(" ", -1)) {
            match.send("'type':'period','target':'orc','handle':'b','t':" + t);
        }

        assertThat(String.join(" ", match.kinds())).isEqualTo(kinds);
    }

    /** It is truly 15. */
    private void misreportPower() {
        match.send("'type':'apply','effect':'Rage','target':'elf','handle':'r',"
                + "'changes':[{'attribute':'Power','current':900}]");
    }

    private Verdict hit(String effect, int magnitude) {
        return match.send("'type':'apply','effect':'%s','source':'elf','target':'orc',".formatted(effect)
                + "'writes':[{'attribute':'Score','magnitude':%d}]".formatted(magnitude));
    }
}
