package effectledger.replay.checking;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Actors that a command does not name are staged only in part. All that reaches the command must be in that part. */
class UpstreamTest {
    private static final String RULES = """
            attributes:
              Will: {}
              Cap: {}
              Lead: {max: Cap}
              Power: {}
              Armor: {}
            effects:
              Inspire: {duration: infinite, modifiers: [{attribute: Lead, op: AddBase, magnitude: {attribute: Will, from: source}}]}
              Aura: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: {attribute: Lead, from: source}}]}
              Plate: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: 5}]}
              Rage: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 1}]}
            """;

    @Test
    void aValueIsCheckedThroughTwoAurasAndABound() {
        assertThat(rage(chain(), 16).outcome()).isEqualTo(Verdict.Outcome.AGREED);

        CheckedMatch unbounded = chain();
        rage(unbounded, 18);
        assertThat(unbounded.findings())
                .map(finding -> List.of(finding.getAttribute(), finding.getExpected(), finding.getClaimed()))
                .containsExactly(List.of("Power", 16.0, 18.0));
    }

    @Test
    void aSourceUnderAnUndeclaredEffectIsReadAsTheGameHasIt() {
        CheckedMatch match = chain();
        match.send("""
                'type':'apply','target':'captain','effect':'Curse','handle':'c',
                'modifiers':[{'attribute':'Lead','op':'AddBase','magnitude':-9}],
                'changes':[{'attribute':'Lead','current':8},{'actor':'soldier','attribute':'Power','current':8}]""".replace("\n", ""));

        assertThat(rage(match, 9).outcome()).isEqualTo(Verdict.Outcome.AGREED);
        assertThat(match.kinds()).isEmpty();
    }

    /** The general's Will of 7 raises the captain's Lead from 10 to its cap of 15, which is the soldier's Power. */
    private static CheckedMatch chain() {
        CheckedMatch match = new CheckedMatch(RULES);
        match.send("'type':'spawn','actor':'general','attributes':{'Will':7}");
        match.send("'type':'spawn','actor':'captain','attributes':{'Lead':10,'Cap':15,'Armor':0}");
        match.send("'type':'spawn','actor':'soldier','attributes':{'Power':0}");
        apply(match, "Plate", "captain", "captain", "Armor", 5);
        apply(match, "Inspire", "general", "captain", "Lead", 15);
        apply(match, "Aura", "captain", "soldier", "Power", 15);
        return match;
    }

    private static Verdict rage(CheckedMatch match, int power) {
        return apply(match, "Rage", "soldier", "soldier", "Power", power);
    }

    private static Verdict apply(
            CheckedMatch match, String effect, String source, String target, String attribute, int current) {
        return match.send(
                "'type':'apply','effect':'%s','handle':'%1$s','source':'%s','target':'%s','changes':[{'attribute':'%s','current':%d}]"
                        .formatted(effect, source, target, attribute, current));
    }
}
