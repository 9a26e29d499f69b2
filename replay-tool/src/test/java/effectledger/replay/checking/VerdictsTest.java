package effectledger.replay.checking;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Hit;
import effectledger.engine.RefusalReason;
import effectledger.engine.Verdict;
import effectledger.engine.Verdict.Oddity;
import effectledger.engine.Verdict.Oddity.Kind;
import effectledger.engine.Verdict.Outcome;
import effectledger.schemas.Event;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What checking says of a command beside whether it is a finding, which scenarios hold. */
class VerdictsTest {
    private final CheckedMatch match = new CheckedMatch("""
            gameChanges: [respawn]
            attributes:
              Health: {base: 100, min: 0}
              Power: {base: 10}
              Ammo: {reported: true}
              Damage: {drains: [Health]}
            executions:
              Code: {reported: true}
              Shot: {let: {raw: source.Power * 2}, outputs: [{attribute: Damage, value: raw}]}
            effects:
              Shot: {executions: [Shot], tags: [Hostile]}
              Coded: {executions: [Code]}
              Scripted: {reported: true}
              Sent: {modifiers: [{attribute: Damage, op: AddBase, magnitude: {setByCaller: Data.Amount}}]}
              Rage: {duration: 4, tags: [Buff], modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
              Ward: {duration: infinite, immuneTo: [Hostile]}
              Purge: {removeEffects: [Buff]}
              Reloading: {duration: 3, grantTags: [Reloading], adjustable: true}
              Refill: {modifiers: [{attribute: Ammo, op: AddBase, magnitude: 5}]}
            abilities: {Reload: {cooldown: Reloading}}
            """);

    @BeforeEach
    void spawn() {
        match.send("'type':'spawn','actor':'elf','attributes':{'Power':10}");
        match.send("'type':'spawn','actor':'orc','attributes':{'Health':100,'Power':10,'Ammo':3}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NOTHING_TO_CHECK |                      | 'type':'advance'
            AGREED           |                      | 'type':'apply','effect':'Rage','target':'orc','handle':'1','duration':4
            DIFFERED         |                      | 'type':'apply','effect':'Rage','target':'orc','handle':'1','duration':5
            UNCHECKED        | REFUSED              | 'type':'expire','target':'orc','handle':'1'
            UNCHECKED        | UNDECLARED_EFFECT    | 'type':'apply','effect':'Other','target':'orc'
            UNCHECKED        | UNDECLARED_ABILITY   | 'type':'activate','ability':'Other','actor':'orc'
            UNCHECKED        | UNDECLARED_ATTRIBUTE | 'type':'set','actor':'orc','changes':[{'attribute':'Luck','base':1}]
            UNCHECKED        | REPORTED_EFFECT      | 'type':'apply','effect':'Scripted','target':'orc'
            UNCHECKED        | REPORTED_MAGNITUDE   | 'type':'apply','effect':'Coded','target':'orc','writes':[]
            UNCHECKED        | REPORTED_ATTRIBUTE   | 'type':'set','actor':'orc','changes':[{'attribute':'Ammo','base':1}]
            UNCHECKED        | UNKNOWN_INPUT        | 'type':'apply','effect':'Sent','target':'orc','writes':[{'attribute':'Damage','magnitude':1}]
            UNCHECKED        | NOT_SENT             | 'type':'apply','effect':'Shot','source':'elf','target':'orc'
            UNCHECKED        | GAME_CHANGE          | 'type':'set','actor':'orc','reason':'respawn','changes':[{'attribute':'Health','base':1}]
            """)
    void eachCommandHasAnOutcomeAndAReason(Outcome outcome, Verdict.Why why, String command) {
        Verdict verdict = match.send(command);

        assertThat(verdict.outcome()).isEqualTo(outcome);
        assertThat(verdict.why()).isEqualTo(why);
        assertThat(verdict.commandSeq()).isEqualTo(4);
    }

    @Test
    void aFindingAVerdictAndTheWorkingSayWhatTheRulesGive() {
        Verdict verdict = match.send("'type':'apply','effect':'SHOT','source':'elf','target':'orc',"
                + "'writes':[{'attribute':'damage','magnitude':50}],'changes':[{'attribute':'Health','base':50}]");

        Event finding = match.findings().get(0);
        assertThat(List.of(finding.getActor(), finding.getSource(), finding.getAttribute(), finding.getDetail()))
                .containsExactly("orc", "elf", "Damage", "write AddBase drains");
        assertThat(List.of(finding.getExpected(), finding.getClaimed())).containsExactly(20.0, 50.0);
        assertThat(verdict.effect()).isEqualTo("Shot");
        assertThat(verdict.ruling().writes()).containsExactly(new Hit.Output(Side.target, "Damage", Op.AddBase, 20));
        assertThat(match.workings).singleElement().satisfies(working -> {
            assertThat(working.seq()).isEqualTo(finding.getCause());
            assertThat(working.steps()).containsExactly(new Hit.Step("raw", "source.Power * 2", 20));
        });
    }

    @Test
    void theRulingOfALastingEffectAndOfARefusal() {
        Verdict.Ruling rage = match.send("'type':'apply','effect':'Rage','target':'orc','handle':'1','duration':9")
                .ruling();
        match.send("'type':'apply','effect':'Ward','target':'orc','handle':'2'");
        Verdict.Ruling shot =
                match.send("'type':'apply','effect':'Shot','target':'orc'").ruling();

        assertThat(rage.duration()).isEqualTo(4);
        assertThat(rage.modifiers()).containsExactly(new Hit.Output(Side.target, "Power", Op.AddBase, 5));
        assertThat(shot.refusal()).isEqualTo(RefusalReason.IMMUNE);
    }

    @Test
    void aRiseIsCountedUnlessAWriteOrAReasonIsBehindIt() {
        String to = "'changes':[{'attribute':'Ammo','base':%d}]";
        assertThat(oddities("'type':'set','actor':'orc'," + to.formatted(10)))
                .containsExactly(new Oddity(Kind.UNEXPLAINED_RISE, "orc", null, "Ammo", 7));
        assertThat(oddities("'type':'set','actor':'orc'," + to.formatted(9))).isEmpty();
        assertThat(oddities("'type':'set','actor':'orc','reason':'respawn'," + to.formatted(30)))
                .isEmpty();
        assertThat(oddities(
                        "'type':'apply','effect':'Refill','target':'orc','writes':[{'attribute':'Ammo','magnitude':5}],"
                                + to.formatted(35)))
                .isEmpty();
    }

    @Test
    void damageIsCountedIfItTookNoHealth() {
        String shot =
                "'type':'apply','effect':'Shot','source':'elf','target':'orc','writes':[{'attribute':'Damage','magnitude':20}],";
        assertThat(oddities(shot + "'absorbed':20,'changes':[]"))
                .containsExactly(new Oddity(Kind.HARMLESS_DAMAGE, "orc", "Shot", null, 20));
        assertThat(oddities(shot + "'changes':[{'attribute':'Health','base':80}]"))
                .isEmpty();
        assertThat(match.kinds()).isEmpty();
    }

    @Test
    void aRemovalIsCountedUnlessTheRulesExplainIt() {
        match.send("'type':'apply','effect':'Rage','target':'orc','handle':'1','duration':4");
        assertThat(oddities("'type':'remove','target':'orc','handle':'1'"))
                .containsExactly(new Oddity(Kind.UNEXPLAINED_REMOVAL, "orc", "Rage", null, 1));

        match.send("'type':'apply','effect':'Rage','target':'orc','handle':'2','duration':4");
        match.send("'type':'apply','effect':'Purge','target':'orc'");
        assertThat(oddities("'type':'remove','target':'orc','handle':'2'")).isEmpty();
    }

    @Test
    void timeCutFromAnAdjustableCooldownIsCountedHoweverItIsCut() {
        assertThat(oddities("'type':'apply','effect':'Reloading','target':'orc','handle':'1','duration':2.5"))
                .containsExactly(new Oddity(Kind.COOLDOWN_CUT, "orc", "Reloading", null, 0.5));
        assertThat(oddities("'type':'adjust','target':'orc','handle':'1','remaining':1.5"))
                .containsExactly(new Oddity(Kind.COOLDOWN_CUT, "orc", "Reloading", null, 1));
        assertThat(oddities("'type':'remove','target':'orc','handle':'1'"))
                .containsExactly(new Oddity(Kind.COOLDOWN_CUT, "orc", "Reloading", null, 1.5));
        assertThat(match.kinds()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"expire, orc, 124, 120", "remove, orc, 5, 1", "expire, orc, 4.9,", "expire, elf, 124,"})
    void theTimeThatAnActorKeepsItsOwnEffectIsCountedBesideTheOneFinding(
            String type, String source, double t, Double kept) {
        match.send("'type':'apply','effect':'Rage','source':'%s','target':'orc','handle':'1','duration':4"
                .formatted(source));
        match.send("'type':'advance','t':4.2");

        assertThat(oddities("'type':'%s','t':%s,'target':'orc','handle':'1'".formatted(type, t)))
                .isEqualTo(kept == null ? List.of() : List.of(new Oddity(Kind.KEPT_EFFECT, "orc", "Rage", null, kept)));
        assertThat(match.kinds()).containsExactly("overdue");
    }

    private List<Oddity> oddities(String command) {
        return match.send(command).oddities();
    }
}
