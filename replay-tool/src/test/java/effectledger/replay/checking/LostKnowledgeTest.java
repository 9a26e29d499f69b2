package effectledger.replay.checking;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Verdict.Outcome;
import effectledger.engine.Verdict.Why;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a gap or a limit takes from checking goes unchecked, and only for as long as it must. */
class LostKnowledgeTest {
    private static final String ARROW = "'type':'apply','effect':'Arrow','source':'elf','target':'orc',"
            + "'t':%s,'writes':[{'attribute':'Score','magnitude':%d}]";

    private final CheckedMatch match = new CheckedMatch("""
            gameChanges: [training]
            attributes: {Power: {}, Score: {}}
            effects:
              Arrow: {modifiers: [{attribute: Score, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}]}
              Stun: {duration: 1}
              Rank: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: {formula: 5 * level}}]}
              Gift: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: {formula: "level * setByCaller('N', 1)"}}]}
              Cooldown: {duration: 1, grantTags: [Cooling]}
            abilities: {Shoot: {cooldown: Cooldown}}
            """);

    @BeforeEach
    void spawn() {
        match.send("'type':'spawn','actor':'elf','attributes':{'Power':10},'abilities':['Shoot']");
        match.send("'type':'spawn','actor':'orc','attributes':{'Score':0}");
    }

    @Test
    void afterAGapAnActorIsUncheckedUntilTheLastPartOfItsSync() {
        String wrongStun = "'type':'apply','effect':'Stun','target':'%s','handle':'%d','duration':9";
        match.loseACommand();
        assertThat(match.send(wrongStun.formatted("orc", 1)).why()).isEqualTo(Why.AFTER_GAP);
        match.send("'type':'sync','actor':'orc','effects':[],'more':true");
        assertThat(match.send(wrongStun.formatted("orc", 2)).why()).isEqualTo(Why.AFTER_GAP);
        match.send("'type':'sync','actor':'orc','changes':[{'attribute':'Score','base':77}]");
        match.send("'type':'spawn','actor':'imp'");

        assertThat(match.send(wrongStun.formatted("orc", 3)).outcome()).isEqualTo(Outcome.DIFFERED);
        assertThat(match.send(wrongStun.formatted("imp", 4)).outcome()).isEqualTo(Outcome.DIFFERED);
        assertThat(match.send(wrongStun.formatted("elf", 5)).why()).isEqualTo(Why.AFTER_GAP);
        assertThat(match.kinds()).containsExactly("gap", "wrong-duration", "wrong-duration");
    }

    @Test
    void anExpiryOrACostMayHaveBeenInTheGap() {
        match.send("'type':'apply','effect':'Stun','target':'orc','handle':'1','duration':1");
        match.send("'type':'activate','actor':'elf','ability':'Shoot'");
        match.loseACommand();
        match.send("'type':'sync','t':5,'actor':'elf','effects':[]");
        match.send(
                "'type':'sync','actor':'orc','effects':[{'effect':'Stun','handle':'2','duration':1,'remaining':0.5}]");
        assertThat(match.kinds()).containsExactly("gap");

        match.send("'type':'advance','t':6");
        assertThat(match.kinds()).containsExactly("gap", "overdue");
    }

    @Test
    void anArrowMayHaveLeftInTheGapUntilItsFlightIsOver() {
        match.loseACommand();
        match.send("'type':'sync','t':1,'actor':'orc','changes':[]");
        assertThat(match.send(ARROW.formatted(1, 40)).why()).isEqualTo(Why.UNKNOWN_INPUT);
        match.send("'type':'sync','actor':'elf','changes':[]");

        assertThat(match.send(ARROW.formatted(6, 40)).why()).isEqualTo(Why.UNKNOWN_INPUT);
        assertThat(match.send(ARROW.formatted(6.1, 40)).outcome()).isEqualTo(Outcome.DIFFERED);
    }

    @Test
    void aSourceThatChangesMoreOftenThanIsRememberedAccusesNobody() {
        for (int power = 11; power <= 300; power++) {
            match.send(
                    "'type':'set','t':1,'actor':'elf','reason':'training','changes':[{'attribute':'Power','base':%d}]"
                            .formatted(power));
        }

        assertThat(match.state.actor("elf").toState().getPast()).hasSize(128);
        assertThat(match.send(ARROW.formatted(2, 200)).outcome()).isEqualTo(Outcome.AGREED);
        assertThat(match.send(ARROW.formatted(2, 12)).why()).isEqualTo(Why.UNKNOWN_INPUT);
        assertThat(match.send(ARROW.formatted(7, 200)).outcome()).isEqualTo(Outcome.DIFFERED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Rank | ,'level':2,'modifiers':[{'attribute':'Power','magnitude':10}] | 15 20 | AGREED AGREED
            Rank | ,'level':2,'modifiers':[{'attribute':'Power','magnitude':10}] | 99 20 | DIFFERED AGREED
            Rank | ,'modifiers':[{'attribute':'Power','magnitude':10}]           | 15 99 | AGREED DIFFERED
            Rank | ,'level':2                                                    | 15 99 | AGREED DIFFERED
            Gift | ,'level':2,'modifiers':[{'attribute':'Power','magnitude':10}] | 15 20 | UNCHECKED UNCHECKED
            """)
    void anEffectThatASyncBroughtIsCheckedOnceItsInputsHaveGivenItsMagnitude(
            String effect, String synced, String magnitudes, String outcomes) {
        match.send("'type':'sync','actor':'imp','changes':[{'attribute':'Power','base':0,'current':10}],"
                + "'effects':[{'effect':'%s','handle':'r'%s}]".formatted(effect, synced));
        String adjust = "'type':'adjust','target':'imp','handle':'r','level':%d,"
                + "'modifiers':[{'attribute':'Power','magnitude':%2$s}],'changes':[{'attribute':'Power','current':%2$s}]";
        String[] said = magnitudes.split(" ", -1);

        Outcome first = match.send(adjust.formatted(3, said[0])).outcome();
        Outcome second = match.send(adjust.formatted(4, said[1])).outcome();

        assertThat(first + " " + second).isEqualTo(outcomes);
    }

    @Test
    void notesThatDoNotFitCostTheGameNoCommand() {
        String tags = "'T%1$d" + "T".repeat(240) + "','U" + "U".repeat(240) + "'";
        for (int handle = 0; handle < 200; handle++) {
            match.send(
                    ("'type':'apply','effect':'Stun','target':'orc','handle':'%d','duration':1,'tags':[" + tags + "]")
                            .formatted(handle));
        }

        var instances = match.state.actor("orc").toState().getInstances();
        assertThat(instances).hasSize(200);
        assertThat(instances.get(0).getNotes()).isNotNull();
        assertThat(instances.get(199).getNotes()).isNull();
        assertThat(match.send("'type':'expire','t':1,'target':'orc','handle':'199'")
                        .outcome())
                .isEqualTo(Outcome.AGREED);
    }
}
