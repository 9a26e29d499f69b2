package effectledger.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.engine.Conventions;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.engine.summary.Blame;
import effectledger.engine.summary.Stakes;
import effectledger.formats.commands.CommandReader;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Parameters;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.replay.catalogue.Search;
import effectledger.replay.report.Fights;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.FindingParties;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Findings read as "kind suspect favours". In the fights under stakes.yaml, a acts on v. */
class FindingsTest {
    private static final Path INPUTS = Checkout.ROOT.resolve("replay-tool/src/test/resources/findings");
    private static final Rulebook STAKES = Fights.book(INPUTS.resolve("stakes.yaml"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            resume           | mini2 | ''                                       | early-tick v null | 0
            chance           | mini  | ''                                       | mismatch v false, mismatch v false, mismatch v false | 5
            hitch            | mini  | late-tick a false                        | late-tick a false, early-tick a null | 0
            spawn-unknown    | mini2 | unknown-name null null, mismatch v true  | ''                                   | 5
            grant-unknown    | mini2 | unknown-name null null                   | illegal-ability v true, illegal-ability v true | 3
            blame            | mini  | mismatch a true                          | mismatch a true                      | 0
            cooldown-skipped | arena | cut-short m true, cut-short m true       | ''                                   | 0
            """)
    void anHonestGameGetsNoFindingAndACheatDoesWhileTheFirstSemanticsStayAsTheyWere(
            String input, String rules, String found, String foundAtFirst, int refusedAtFirst) {
        assertThat(found(play(input, rules, Semantics.V2))).isEqualTo(found);
        assertThat(refusals(play(input, rules, Semantics.V2))).isZero();
        assertThat(found(play(input, rules, Semantics.V1))).isEqualTo(foundAtFirst);
        assertThat(refusals(play(input, rules, Semantics.V1))).isEqualTo(refusedAtFirst);
    }

    @Test
    void anObservedDeathHasItsKillerFromTheSecondSemanticsOn() {
        assertThat(Skirmish.first(play("observed-death", "arena", Semantics.V2), Conventions::isDeath))
                .returns("r", Event::getSource)
                .returns("Shot", Event::getEffect);
        assertThat(Skirmish.first(play("observed-death", "arena", Semantics.V1), Conventions::isDeath))
                .returns(null, Event::getSource);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Burn       | period  | 0.5 | early-tick a true
            Burn       | period  | 1.9 | late-tick a false
            Burn       | period  | 2   | late-tick v true
            Burn       | advance | 6   | overdue a true
            Burn       | advance | 5.2 | overdue a false
            Renew      | advance | 5.2 | overdue v false
            Renew      | advance | 6   | overdue v true
            Renew      | period  | 0.5 | early-tick v true
            Renew      | period  | 2   | late-tick a false
            Silence    | expire  | 1   | early-expiry v true
            Stun       | expire  | 1   | early-expiry v true
            Glow       | expire  | 1   | early-expiry a null
            Wait       | expire  | 1   | early-expiry v true
            Wait       | remove  | 1   | cut-short v true
            Refundable | remove  | 1   | ''
            """)
    void aTimerIsDueToWhomeverItFavours(String effect, String type, double t, String found) {
        String selector = type.equals("advance") ? "" : ",'target':'v','effect':'" + effect + "'";

        assertThat(found(duel(apply("a", effect), "{'t':" + t + ",'type':'" + type + "'" + selector + "}")))
                .isEqualTo(found);
    }

    @Test
    void anObservedValueIsDueToItsOneWriterIfItGoesTheirWay() {
        assertThat(found(duel(apply("a", "Hit"), observe(50, false), observe(50, true), observe(40, true))))
                .isEqualTo("mismatch a true, mismatch a true, mismatch v false");
        assertThat(found(duel(apply("a", "Hit"), observe(95, true)))).isEqualTo("mismatch v true");
        assertThat(found(duel(apply("a", "Heal"), observe(200, true)))).isEqualTo("mismatch a null");
        assertThat(found(duel(apply("a", "Hit"), apply("v", "Hit"), observe(5, true))))
                .isEqualTo("mismatch v false");
        assertThat(found(duel(apply("v", "Hit"), observe(90, false), apply("a", "Hit"), observe(5, true))))
                .isEqualTo("mismatch a true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wrong-magnitude  | Hit     | Damage  | write AddBase drains      | 10  | 20  | a true
            wrong-magnitude  | Hit     | Damage  | write AddBase drains      | 10  | 5   | v true
            wrong-magnitude  | Hit     | Damage  | write AddBase between     | 10  | 5   | a null
            wrong-magnitude  | Hit     |         | damage                    | 10  | 20  | a true
            wrong-magnitude  | Heal    |         | healing                   | 10  | 20  | v true
            wrong-magnitude  | Heal    | Mending | write AddBase fills       | 10  | 5   | a false
            wrong-magnitude  | Cost    | Mana    | write AddBase             | -10 | 0   | v true
            wrong-magnitude  | Glow    | Health  | modifier DivideAdditive   |     | 2   | a true
            wrong-magnitude  | Glow    | Speed   | modifier MultiplyAdditive | 0.5 | 0.9 | a null
            wrong-magnitude  | Net     | Speed   | modifier MultiplyAdditive | 0.5 | 0.9 | v true
            wrong-magnitude  | Net     | Speed   | modifier MultiplyAdditive | 0.5 | 0.1 | a true
            mismatch         | Net     | Speed   | current                   | 300 | 600 | v true
            wrong-duration   | Stun    |         | duration                  | 5   | 1   | v true
            wrong-duration   | Stun    |         | duration                  | 5   |     | a true
            wrong-duration   | Burn    |         | period                    | 1   | 0.5 | a true
            wrong-stacks     | Burn    |         |                           | 1   | 3   | a true
            wrong-inhibition | Burn    |         |                           | 0   | 1   | v true
            illegal-effect   | Silence |         | immune                    |     |     | a true
            mismatch         | Hit     | Health  | base                      | 90  | 50  | a true
            mismatch         | Hit     | Health  | base                      | 90  | 100 | v true
            mismatch         |         | Health  | base                      | 90  | 50  | a true
            mismatch         |         | Health  | base                      | 90  | 100 | v true
            needs-game       | Hit     |         | Damage                    |     |     | null null
            from-the-future  | Hit     |         |                           |     |     | null null
            """)
    void aCheckedEffectIsDueToWhomeverItFavours(
            String kind, String effect, String attribute, String detail, Double expected, Double claimed, String due) {
        FindingNotice finding = new FindingNotice(
                "m", 1L, 0L, kind, "v", null, "a", effect, null, attribute, expected, claimed, detail);
        Stakes stakes = new Stakes(STAKES.model(), duel().all().get(0).getTerms());

        Blame.assign(finding, new FindingParties(null, "a", null), stakes);

        assertThat(finding.getSuspect() + " " + finding.getFavours()).isEqualTo(due);
    }

    @Test
    void aListingNamesADepartedSuspectsPlayerAndFiltersBySuspectAndKind() {
        FileCatalogue catalogue = new FileCatalogue(List.of(
                duel(apply("a", "Hit"), "{'type':'despawn','actor':'a'}", observe(50, true), apply("v", "Typo"))));

        assertThat(listed(catalogue, "suspect", "attacker").map(AnswerJson::text))
                .singleElement()
                .asString()
                .contains("\"player\":\"victim\"", "\"suspect\":\"a\",\"suspectPlayer\":\"attacker\",\"favours\":true");
        assertThat(listed(catalogue, "kind", "Unknown-Name").map(AnswerJson::text))
                .singleElement()
                .asString()
                .contains("\"suspect\":null,\"suspectPlayer\":null,\"favours\":null");
        assertThat(listed(catalogue, "suspect", "a")).hasSize(1);
        assertThat(listed(catalogue, "suspect", "victim")).isEmpty();
        assertThat(listed(catalogue, "player", "victim")).hasSize(2);
        assertThat(listed(catalogue, "player", "attacker")).isEmpty();
        assertThatThrownBy(() -> listed(catalogue, "kind", "mismach"))
                .isInstanceOf(BadQuestion.class)
                .hasMessageContaining("Did you mean \"mismatch\"");
    }

    private static Stream<FindingRow> listed(FileCatalogue catalogue, String filter, String value) {
        return catalogue.findings(Search.of(Parameters.none().with(filter, value)));
    }

    private static MemoryFight play(String input, String rules, Semantics semantics) {
        Rulebook book = Fights.book(
                rules.equals("arena") ? Checkout.ARENA.resolve("rules.yaml") : INPUTS.resolve(rules + ".yaml"));
        var commands = CommandReader.readAll(INPUTS.resolve(input + ".jsonl"), book.hash());
        return new MemoryFight(
                book.model(), Played.of(book, semantics, commands).events());
    }

    private static MemoryFight duel(String... commands) {
        return Skirmish.play(STAKES, """
                {'t':0,'type':'start','rules':'stakes','timers':'reported'}
                {'type':'spawn','actor':'a','player':'attacker'}
                {'type':'spawn','actor':'v','player':'victim'}
                """ + String.join("\n", commands));
    }

    private static String apply(String source, String effect) {
        return Fights.apply(0, source, effect, "v");
    }

    private static String observe(int health, boolean adopt) {
        return "{'type':'observe','actor':'v','attribute':'Health','value':%d,'adopt':%b}".formatted(health, adopt);
    }

    private static String found(MemoryFight fight) {
        return new FileCatalogue(List.of(fight))
                .findings(fight.match())
                .map(FindingRow::finding)
                .map(finding -> finding.getKind() + " " + finding.getSuspect() + " " + finding.getFavours())
                .collect(Collectors.joining(", "));
    }

    private static long refusals(MemoryFight fight) {
        return fight.all().stream()
                .filter(event -> event.getType() == EventType.Refused)
                .count();
    }
}
