package effectledger.replay.answers;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Rules;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnswerJsonTest {
    private static final Rules RULES =
            RulesReader.read(Checkout.ARENA.resolve("rules.yaml")).rules();
    private static final Fight DUEL = arena("duel");
    private static final Fight CHEATING = arena("cheating");

    private static Fight arena(String name) {
        List<Command> commands = CommandReader.readAll(Checkout.ARENA.resolve(name + ".jsonl"), null);
        commands.get(0).setStartedAt(1_772_366_400_123L);
        return new MemoryFight(RULES, Played.of(RULES, commands).events());
    }

    private static List<Object> ask(Fight fight, Question question, Parameters parameters) {
        try (Stream<?> answer = Answers.USUAL.ask(fight, question, parameters, null)) {
            return answer.<Object>map(item -> item).toList();
        }
    }

    private static List<Object> answersOfEveryKind() {
        List<Object> answers = new ArrayList<>();
        for (Fight fight : List.of(DUEL, CHEATING)) {
            for (Question question : List.of(
                    Question.STATUS,
                    Question.EVENTS,
                    Question.COMMANDS,
                    Question.DIGEST,
                    Question.REPORT,
                    Question.VERIFY)) {
                answers.addAll(ask(fight, question, Parameters.none()));
            }
            answers.addAll(ask(fight, Question.WHAT_IF, Parameters.none().with("without", 10)));
            for (long seq = 5; seq <= fight.lastSeq(); seq++) {
                Parameters then = Parameters.none().with("seq", seq);
                answers.addAll(ask(fight, Question.STATE, then));
                answers.addAll(ask(fight, Question.EXPLAIN, then));
                answers.addAll(ask(
                        fight, Question.EXPLAIN, then.with("actor", "ranger").with("attribute", "Speed")));
            }
        }
        new FileCatalogue(List.of(CHEATING)).findings("cheating").forEach(answers::add);
        return answers;
    }

    @Test
    void everyAnswerReadsBackAsItWasWrittenWhateverANewerServerAdds() {
        List<Object> answers = answersOfEveryKind();
        assertThat(answers).hasAtLeastOneElementOfType(FindingRow.class);
        for (Object answer : answers) {
            String json = AnswerJson.text(answer);
            String newer = json.replace("\"seq\":", "\"added\":{\"later\":[1,{\"t\":2}]},\"seq\":");
            assertThat(AnswerJson.text(AnswerParser.parse(newer, answer.getClass())))
                    .isEqualTo(json);
        }
    }

    @Test
    void anEventOfANewerTypeReadsAsUnknown() {
        assertThat(AnswerParser.parse("{\"seq\":7,\"type\":\"Teleported\"}", Event.class))
                .extracting(Event::getSeq, Event::getType)
                .containsExactly(7L, EventType.Unknown);
    }

    @Test
    void aStateShowsAttributesTagsAndEffects() {
        Object state = ask(DUEL, Question.STATE, Parameters.none().with("at", 2).with("actor", "ranger"))
                .get(0);

        assertThat(AnswerJson.text(state).replace('"', '\''))
                .startsWith("{'match':'duel','t':2,'seq':")
                .contains(
                        "'actors':{'ranger':{'player':'p-1001',",
                        "'meta':{'name':'Longshot'}",
                        "'Health':{'base':310,'current':310}",
                        "'tags':{'State.Burning':1}",
                        "{'instance':2,'effect':'Burn','source':'mage','stacks':1,'endsAt':4,'inhibited':false,",
                        "'level':1,'nextTick':3}");
    }
}
