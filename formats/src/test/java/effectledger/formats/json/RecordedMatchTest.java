package effectledger.formats.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Actor;
import effectledger.engine.CommandForm;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.formats.source.BadInput;
import effectledger.schemas.Application;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Flow;
import effectledger.schemas.Op;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.Share;
import effectledger.schemas.TagCount;
import effectledger.schemas.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A recorded match from its JSON: what scenario files cannot see, bad input, and the limits. */
class RecordedMatchTest {
    private MatchState state = new MatchState();
    private long seq;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'type':'start','authority':'game','health':[],'deaths':'reported'",
                "'type':'apply','target':'x','effect':'E','changes':[],'writes':[{'attribute':'A','op':'Override',"
                        + "'magnitude':0.1,'actor':'y'}],'inhibited':false,'absorbedBy':[{'effect':'W','amount':5}]",
                "'type':'sync','actor':'x','effects':[{'effect':'E','handle':'1','tags':[],'modifiers':[]}],"
                        + "'more':true,'tags':[],'abilities':[]",
                "'type':'sync','actor':'x','changes':[{'attribute':'A','current':1}]"
            })
    void aCommandIsWrittenAsItWasReadWithItsEmptyLists(String fields) {
        assertThat(CommandJson.text(parse(fields))).isEqualTo(json(fields));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type':'set','actor':'x','changes':[{'attribute':'A','base':NaN}]       | "changes[0].base" must be a number
            'type':'set','actor':'x','changes':[{'attribute':'A','base':1e99}]      | "changes[0].base" must be a number within
            'type':'set','actor':'x','changes':[{'attribute':'A'}]                  | "changes[0].base" is missing
            'type':'set','actor':'x','changes':[{'base':1}]                         | "changes[0]" needs the field "attribute"
            'type':'set','actor':'x','changes':[{'attribute':'A','curent':1}]       | Did you mean "current"?
            'type':'set','actor':'x','changes':[{'attribute':'A','base':1,'Base':2}] | has the field "Base" twice
            'type':'set','actor':'x','changes':[{'attribute':'','base':1}]          | "changes[0].attribute" must not be empty
            'type':'set','actor':'x','changes':{'A':1}                              | "changes" must be a list
            'type':'set','actor':'x'                                                | set needs the field "changes"
            'type':'period','target':'x','handle':'1','damage':-5                   | "damage" must not be negative
            'type':'period','target':'x','handle':'1','writes':[{'attribute':'A'}]  | needs the field "magnitude"
            'type':'adjust','target':'x','handle':'1','stackCount':0                | "stackCount" must be at least 1
            'type':'adjust','target':'x','handle':'1','modifiers':[{'attribute':'A','magnitude':1,'channel':10}] | from 0 to 9
            'type':'adjust','target':'x','handle':'1','modifiers':[{'attribute':'A','magnitude':1,'op':'Times'}] | cannot be "Times"
            'type':'sync','actor':'x','effects':[{'effect':'E','handle':1},{'effect':'F','handle':1}] | a handle twice
            'type':'start'                                                          | or "authority": "game"
            'type':'start','authority':'game','timers':'ledger'                     | leave out "timers"
            'type':'start','rules':'r','health':['Hp']                              | are for a recorded match
            """)
    void aMistakeIsNamed(String fields, String message) {
        assertThatThrownBy(() -> parse(fields)).isInstanceOf(BadInput.class).hasMessageContaining(message);
    }

    @Test
    void whatComesAsAvroIsHeldToTheSame() {
        Command sync = parse("'type':'sync','actor':'x'");
        sync.setChanges(List.of(new ReportedChange("A", 1f, null, null), new ReportedChange("B", 1f, Float.NaN, null)));
        assertThat(CommandForm.problem(sync)).contains("\"changes[1].current\" must be a finite number");
        sync.setChanges(Collections.nCopies(100_000, new ReportedChange("A", 1f, null, null)));
        assertThat(CommandForm.problem(sync).orElseThrow()).contains("64 KiB", "\"more\": true");
    }

    @Test
    void aHugeSyncIsToldHowToGoInParts() {
        assertThatThrownBy(() -> parse("'type':'sync','actor':'x','changes':" + changes("A", 0, 100_000)))
                .hasMessageContaining("64 KiB")
                .hasMessageContaining("\"more\": true");
    }

    @Test
    void aHitFollowsTheGamesOwnWritesAsALedgersWould() {
        start("'health':['Shield','Health']");
        play("'type':'spawn','actor':'orc','attributes':{'Health':10,'Shield':20}");
        List<Event> events =
                play("'type':'apply','effect':'Shot','source':'elf','target':'orc','damage':50,'absorbed':7,"
                        + "'absorbedBy':[{'effect':'Ward','source':'imp','amount':5}],'writes':[{'attribute':'Damage','magnitude':50}],"
                        + "'changes':[{'attribute':'Health','base':0},{'attribute':'Shield','base':0}]");
        List<Share> shares = List.of(
                new Share(null, null, "Ward", "imp", 5f, null),
                new Share(null, null, null, null, 2f, null),
                new Share("Shield", null, null, null, 20f, null),
                new Share("Health", null, null, null, 10f, null));
        assertThat(events.get(0).getWrites())
                .containsExactly(
                        new Write("Damage", Op.AddBase, 50f, null, 0f, List.of(), 0f),
                        new Write("damage", Op.AddBase, 50f, Flow.drains, 50f, shares, 13f));
        assertThat(events.subList(1, events.size()))
                .extracting(Event::getSignal, Event::getSource, Event::getEffect, Event::getCause)
                .containsExactly(
                        tuple("Event.Death", "elf", "Shot", events.get(0).getSeq()));
    }

    @Test
    void anInstanceCarriesWhatRulesWouldSayInTheFirstSpellings() {
        start("'seed':1");
        play("'type':'spawn','actor':'orc','attributes':{'moveSpeed':600},'tags':['state.Slow'],'abilities':['dash']");
        play("'type':'apply','effect':'GE_Slow','target':'orc'");
        play("'type':'apply','effect':'ge_slow','target':'orc','handle':'1','period':0.5,'tags':['STATE.SLOW'],"
                + "'ability':'DASH','modifiers':[{'attribute':'MOVESPEED','op':'Override','magnitude':3,'channel':2}]");
        play("'type':'adjust','target':'orc','handle':'1','level':4");
        Application application = orc().instances().get(0).application();
        assertThat(application.getSpec())
                .extracting("effect", "ability", "level")
                .containsExactly("GE_Slow", "dash", 4f);
        assertThat(application.getPeriodMicros()).isEqualTo(500_000);
        assertThat(application.getRecorded().getTags()).containsExactly("state.Slow");
        assertThat(application.getRecorded().getModifiers())
                .containsExactly(new ReportedModifier("moveSpeed", Op.Override, 3f, 2));
    }

    @Test
    void aSyncNamesThePlayerLateAndKeepsTheInstancesThatItLists() {
        start("'seed':1");
        play("'type':'spawn','actor':'orc','abilities':['Dash'],'meta':{'name':'Grom'}");
        play("'type':'apply','effect':'Slow','target':'orc','handle':'1'");
        List<Event> events = play("'type':'sync','actor':'orc','player':'p7','abilities':[],'meta':{'team':'red'},"
                + "'effects':[{'effect':'Slow','handle':'1'}]");
        assertThat(events).extracting(Event::getType).containsExactly(EventType.Written);
        assertThat(orc().player()).isEqualTo("p7");
        assertThat(orc().meta()).isEqualTo(Map.of("name", "Grom", "team", "red"));
        assertThat(orc().toState().getAbilities()).isEmpty();
        assertThat(orc().instance(1)).isNotNull();
    }

    @Test
    void aSyncWhoseLastPartWasLostDoesNotRunOnIntoTheNext() {
        start("'seed':1");
        play("'type':'sync','actor':'orc','tags':['A'],'more':true");
        seq++;
        play("'type':'sync','actor':'orc','tags':['A']");
        assertThat(orc().tags()).containsExactly(new TagCount("A", 1));
    }

    @Test
    void aFloodOfAttributesIsRefusedAndTheValuesBesideItAreKept() {
        start("'seed':1");
        play("'type':'spawn','actor':'orc','attributes':{'Health':100}");
        assertThat(refusal("'type':'set','actor':'orc','changes':" + changes("A", 0, 999)))
                .isNull();
        String more = changes("A", 999, 1999).replace("]", ",{'attribute':'health','base':7}]");
        assertThat(refusal("'type':'set','actor':'orc','changes':" + more))
                .isEqualTo("limit: an actor may have 1,000 attributes");
        assertThat(orc().attributes()).hasSize(1000).startsWith(new AttributeValue("Health", 7f, 7f));
        assertThat(state.header().getSpellings()).hasSize(1000);
        assertThat(refusal("'type':'spawn','actor':'elf','attributes':{'Mana':5}"))
                .isNull();
    }

    @Test
    void aFloodOfOneKindOfNameLeavesRoomForTheOthers() {
        start("'seed':1");
        play("'type':'spawn','actor':'orc','attributes':{'Health':100}");
        List<String> refusals = IntStream.range(0, 5)
                .mapToObj(i -> refusal("'type':'spawn','actor':%d,'changes':%s"
                        .formatted(i, changes("N".repeat(200), 200 * i, 200 * i + 200))))
                .toList();
        assertThat(refusals)
                .containsExactly(null, null, null, null, "limit: a recorded match's attribute names may take 192 KiB");
        assertThat(refusal("'type':'apply','effect':'New','target':'orc','changes':[{'attribute':'Health','base':1}]"))
                .isNull();
    }

    @Test
    void aSyncThatNeverEndsStopsAtTheLimitOnInstancesAndTheNextIsWhole() {
        start("'seed':1");
        List<String> refusals = IntStream.range(0, 3)
                .mapToObj(part -> IntStream.range(500 * part, 500 * part + 500)
                        .mapToObj("{'effect':'E','handle':%d}"::formatted)
                        .collect(joining(",")))
                .map(effects -> refusal("'type':'sync','actor':'orc','more':true,'effects':[" + effects + "]"))
                .toList();
        assertThat(refusals).containsExactly(null, null, "limit: an actor may have 1,000 instances");
        assertThat(refusal("'type':'apply','effect':'E','target':'orc','handle':'x'"))
                .endsWith("1,000 instances");
        assertThat(refusal("'type':'sync','actor':'orc','effects':[{'effect':'E','handle':'x'}]"))
                .endsWith("1,000 instances");
        play("'type':'sync','actor':'orc','effects':[]");
        assertThat(orc().instances()).isEmpty();
    }

    @Test
    void anActorStopsAtItsLimitInBytes() {
        start("'seed':1");
        play("'type':'spawn','actor':'orc'");
        List<String> refusals = IntStream.range(0, 9)
                .mapToObj(i -> refusal("'type':'apply','effect':'E','target':'orc','handle':%d,'meta':{'note':'%s'}"
                        .formatted(i, "x".repeat(60_000))))
                .toList();
        assertThat(refusals.subList(0, 8)).containsOnlyNulls();
        assertThat(refusals.get(8)).isEqualTo("limit: an actor's state may take 512 KiB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type':'set','actor':'orc','changes':[]                    | set
            'type':'signal','actor':'orc','signal':'S'                 | signal
            'type':'sync','actor':'elf'                                | sync
            'type':'apply','target':'orc','effect':'E','absorbed':1    | absorbed
            'type':'expire','target':'orc','effect':'E','remaining':1  | remaining
            """)
    void aMatchOfTheFirstSemanticsRefusesWhatItLacks(String fields, String part) {
        new Decider(Rulebook.EMPTY, state, Semantics.V1).decide(parse("'type':'start','rules':'none'"), event -> {});
        seq++;
        play("'type':'spawn','actor':'orc'");
        assertThat(refusal(fields)).startsWith("old-semantics: \"" + part + "\" is for a match that started under");
    }

    private void start(String fields) {
        play("'type':'start','authority':'game'," + fields);
    }

    /** Each command meets a state that was restored from a checkpoint. */
    private List<Event> play(String fields) {
        Command command = parse(fields);
        command.setSeq(++seq);
        List<Event> events = new ArrayList<>();
        new Decider(Rulebook.EMPTY, state).decide(command, events::add);
        state = MatchState.restore(state.checkpoint());
        return events;
    }

    private String refusal(String fields) {
        Event answer = play(fields).get(0);
        return answer.getType() == EventType.Refused ? answer.getReason() + ": " + answer.getDetail() : null;
    }

    private Actor orc() {
        return state.actor("orc");
    }

    private static String changes(String prefix, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> "{'attribute':'" + prefix + i + "','base':1}")
                .collect(joining(",", "[", "]"));
    }

    private static Command parse(String fields) {
        return CommandJson.parse(json(fields));
    }

    private static String json(String fields) {
        return "{'match':'m','seq':1,%s}".formatted(fields).replace('\'', '"');
    }
}
