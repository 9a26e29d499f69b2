package effectledger.replay.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Actor;
import effectledger.engine.Derivation;
import effectledger.engine.Hit;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.json.CommandJson;
import effectledger.formats.rules.RulesReader;
import effectledger.randomfights.RandomFight;
import effectledger.randomfights.RandomRecording;
import effectledger.replay.BadQuestion;
import effectledger.replay.MemoryFight;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.AnswerParser;
import effectledger.replay.explain.ReportedHit.Magnitude;
import effectledger.replay.explain.ValueExplanation.BaseWrite;
import effectledger.replay.state.Moment;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Op;
import effectledger.schemas.Rules;
import effectledger.testkit.Played;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordedExplanationsTest {
    private static final Rules RULES =
            RulesReader.readText("shooter", """
            aggregation: unreal
            attributes:
              Health: {base: 100, min: 0}
              Speed: {base: 600}
              Power: {base: 10}
              Damage: {drains: [Health]}
            effects:
              Slow: {duration: 5, modifiers: [{attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}]}
              Shot: {modifiers: [{attribute: Damage, op: AddBase, magnitude: {formula: source.Power * 4}}]}
            """.getBytes(UTF_8)).rules();

    /** With no rules, each of these is the event of the same number. */
    private static final List<Command> COMMANDS = commands("""
            't':0,'type':'start','authority':'game'
            't':0,'type':'spawn','actor':'orc','attributes':{'Health':100,'Speed':600,'Rage':1}
            't':0,'type':'spawn','actor':'elf','attributes':{'Health':80,'Power':10}
            't':1,'type':'apply','effect':'Shot','source':'elf','target':'orc',\
            'writes':[{'attribute':'damage','magnitude':50}],'changes':[{'attribute':'Health','base':50}]
            't':2,'type':'apply','effect':'Slow','source':'elf','target':'orc','handle':'7','duration':5,\
            'modifiers':[{'attribute':'Speed','op':'MultiplyAdditive','magnitude':0.5}],\
            'changes':[{'attribute':'Speed','current':300}]
            't':3,'type':'set','actor':'orc','reason':'sprint','changes':[{'attribute':'Speed','current':350}]
            't':4,'type':'apply','effect':'Haste','target':'orc','handle':'8','changes':[{'attribute':'Speed','current':400}]
            't':5,'type':'apply','effect':'Shot','source':'elf','target':'orc','changes':[{'attribute':'Health','base':10}]
            't':6,'type':'apply','effect':'Bite','source':'elf','target':'orc',\
            'writes':[{'attribute':'Health','magnitude':5,'actor':'elf'}],\
            'changes':[{'attribute':'Health','base':0},{'attribute':'Health','base':85,'actor':'elf'}]
            """);

    private static final MemoryFight PLAIN = fight(Rulebook.EMPTY.model(), COMMANDS);

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 2));
    }

    @Test
    void withNoRulesAHitShowsTheGamesWritesAndAListThatWasNotSentStaysUnknown() {
        assertThat(hit(4, null).recorded())
                .isEqualTo(new ReportedHit(
                        List.of(new Magnitude("orc", "damage", Op.AddBase, null, 50f, null)), null, null));
        assertThat(hit(5, null).recorded().modifiers())
                .containsExactly(new Magnitude("orc", "Speed", Op.MultiplyAdditive, 0, 0.5f, null));
        assertThat(hit(8, null).recorded()).isEqualTo(new ReportedHit(null, null, null));
    }

    @Test
    void aWriteToAnotherActorAndTheDeathShowTheWritesOfTheirHit() {
        assertThat(List.of(9, 10, 11))
                .allSatisfy(seq -> assertThat(hit(seq, null).recorded().writes())
                        .containsExactly(new Magnitude("elf", "Health", Op.AddBase, null, 5f, null)));
    }

    @Test
    void rulesPutTheirFiguresTheirWorkingAndTheirVerdictBesideAHit() {
        HitExplanation forged = hit(4, RULES);
        assertThat(forged.recorded().writes())
                .containsExactly(new Magnitude("orc", "damage", Op.AddBase, null, 50f, 40f));
        assertThat(forged.hits().get(0).inputs()).containsExactly(new Hit.Input("source.Power", 10));
        assertThat(forged.recorded().check().findings())
                .extracting(ReportedHit.Finding::kind, ReportedHit.Finding::expected, ReportedHit.Finding::claimed)
                .containsExactly(tuple("wrong-magnitude", 40.0, 50.0));

        ReportedHit unsent = hit(8, RULES).recorded();
        assertThat(unsent.writes()).containsExactly(new Magnitude("orc", "Damage", Op.AddBase, null, null, 40f));
        assertThat(unsent.check().outcome()).isEqualTo("agreed");
        assertThat(hit(9, RULES).recorded().check().why()).isEqualTo("undeclared-effect");
    }

    @Test
    void withNoRulesACurrentShowsTheGamesModifiersAndWhatMovedIt() {
        ValueExplanation speed = value("speed", 7, null);
        assertThat(speed.derivation()).isNull();
        assertThat(speed.recorded().modifiers())
                .containsExactly(
                        new ReportedValue.Modifier(1, "Slow", "elf", 1, 5, false, 0, Op.MultiplyAdditive, 0.5f));
        assertThat(speed.recorded().unstated()).containsExactly("Haste");
        assertThat(speed.recorded().recentCurrents())
                .extracting(BaseWrite::after, BaseWrite::reason)
                .containsExactly(tuple(600f, null), tuple(300f, null), tuple(350f, "sprint"), tuple(400f, null));
    }

    @Test
    void rulesDeriveACurrentAndSayWhenTheyDifferOrCannotKnow() {
        ValueExplanation slowed = value("Speed", 5, RULES);
        assertThat(slowed.recorded().check()).isEqualTo(new ReportedValue.Check("shooter", "agreed", null));
        // The finding before it would have moved this number.
        assertThat(slowed.derivation().channels().get(0).modifiers())
                .extracting(Derivation.Contribution::appliedSeq)
                .containsExactly(5L);

        ValueExplanation forged = value("Speed", 6, RULES);
        assertThat(List.of(forged.current(), forged.derivation().current())).containsExactly(350f, 300f);
        assertThat(forged.recorded().check().outcome()).isEqualTo("differed");
        assertThat(value("Speed", 7, RULES).recorded().check().why()).isEqualTo("undeclared-effect");
        assertThat(value("Rage", 7, RULES).recorded().check().why()).isEqualTo("undeclared-attribute");
    }

    @Test
    void aMatchThatTheLedgerDecidedTakesNoOtherRules() {
        MemoryFight decided = fight(RULES, commands("'type':'start','rules':'shooter'"));
        assertThatThrownBy(() -> Explain.hit(decided, Plugins.none(), 1, RULES))
                .isInstanceOf(BadQuestion.class)
                .hasMessageContaining("what-if");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyEventOfACarelessGameIsExplainedAlikeUnderItsOwnRulesAndTheSameGiven(long seed) {
        Rules rules = RandomFight.of(seed, 10).rules();
        MemoryFight fight = fight(
                rules,
                RandomRecording.of("m", seed, 70).stream()
                        .filter(command -> command.getSeq() != 50)
                        .toList());
        MatchState state = new MatchState();
        for (Event event : fight.all()) {
            state.fold(event);
            assertThat(Explain.hit(fight, Plugins.none(), event.getSeq()).recorded())
                    .isEqualTo(Explain.hit(fight, Plugins.none(), event.getSeq(), rules)
                            .recorded());
            Actor actor = event.getActor() == null ? null : state.actor(event.getActor());
            if (actor != null && !event.getChanges().isEmpty()) {
                String name = event.getChanges().get(0).getAttribute();
                Moment moment = Moment.atSeq(event.getSeq());
                assertThat(Explain.value(fight, Plugins.none(), actor.id(), name, moment))
                        .isEqualTo(Explain.value(fight, Plugins.none(), actor.id(), name, moment, rules));
            }
        }
    }

    /** As a client of a server would get it. */
    private static HitExplanation hit(long seq, Rules given) {
        return AnswerParser.parse(
                AnswerJson.text(Explain.hit(PLAIN, Plugins.none(), seq, given)), HitExplanation.class);
    }

    private static ValueExplanation value(String attribute, long seq, Rules given) {
        return AnswerParser.parse(
                AnswerJson.text(Explain.value(PLAIN, Plugins.none(), "orc", attribute, Moment.atSeq(seq), given)),
                ValueExplanation.class);
    }

    private static MemoryFight fight(Rules rules, List<Command> commands) {
        return new MemoryFight(rules, Played.of(rules, commands).events());
    }

    private static List<Command> commands(String lines) {
        List<Command> commands = new ArrayList<>();
        lines.lines()
                .forEach(fields -> commands.add(CommandJson.parse("{'match':'m','seq':%d,%s}"
                        .formatted(commands.size() + 1, fields)
                        .replace('\'', '"'))));
        return commands;
    }
}
