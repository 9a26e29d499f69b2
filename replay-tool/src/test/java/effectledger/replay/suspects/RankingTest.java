package effectledger.replay.suspects;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.json.CommandJson;
import effectledger.replay.Fight;
import effectledger.replay.Skirmish;
import effectledger.schemas.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One kind of evidence at a time. Each player meets a dummy alone, in recorded matches that are audited afterwards. */
class RankingTest {
    private static final Rulebook RULES = Rulebook.compile(Skirmish.rules("""
            aggregation: unreal
            attributes:
              Health: {min: 0}
              Gold: {reported: true}
              Damage: {drains: [Health]}
            setByCaller:
              Data.Aim: {min: 1, max: 2}
            executions:
              Swing:
                outputs: [{attribute: Damage, value: 20 - 10 * random()}]
            effects:
              Jab: &jab
                modifiers: [{attribute: Damage, op: AddBase, magnitude: 10}]
              Jab1: *jab
              Jab2: *jab
              Jab3: *jab
              Swing: {executions: [Swing]}
              Stun: {duration: 2}
            """), Plugins.none());

    private static final int PLAYERS = 20;
    private static final int MATCHES = 8;
    private static final int TURNS = 10;
    /** Stands out in each test. */
    private static final int ODD = 0;

    private final Random random = new Random(1);

    /** What a player does in one turn of one match. */
    private interface Conduct {
        String commands(int player, int match);
    }

    @Test
    void rollsThatAreTooGoodFlagAndThoseThatAreTooBadDoNot() {
        List<Suspect> ranking = rank(RULES, (player, match) -> {
            double draw = random.nextDouble();
            double roll = player == ODD ? 0.4 * draw : player == 1 ? 0.6 + 0.39 * draw : draw;
            return hit("Swing", 20 - 10 * roll) + ",'rolls':[" + roll + "]";
        });

        assertThat(flagged(ranking)).containsExactly("p0");
        assertThat(ranking.get(0).reasons().get(0)).startsWith("Roll 1 of Swing is low: 0.");
    }

    @Test
    void oneMatchOfWildValuesDoesNotHideLoadedDice() {
        List<Suspect> ranking = rank(RULES, (player, match) -> {
            double value = player == 1 && match == 2 ? 5000 : (player == ODD ? 40 : 25) + 30 * random.nextDouble();
            return hit("Jab", 10) + ",'setByCaller':{'Data.Power':" + value + "}";
        });

        assertThat(flagged(ranking)).containsExactly("p0");
        assertThat(ranking.get(0).reasons().get(0)).containsPattern("Power of Jab is high: .* players: (39|40)");
    }

    @Test
    void valuesThatCouldFlagNobodyDoNotMakeLoadedDiceHarderToFlag() {
        double alone = scoreOfLoadedDice(match -> "");

        assertThat(alone).isGreaterThan(1);
        assertThat(scoreOfLoadedDice(match -> ",'Data.Constant':0.3")).isEqualTo(alone);
        assertThat(scoreOfLoadedDice(match -> match < 4 ? ",'Data.Seldom':" + random.nextDouble() : ""))
                .isEqualTo(alone);
    }

    private static double scoreOfLoadedDice(IntFunction<String> otherValuesInMatch) {
        Random dice = new Random(1);
        List<Suspect> ranking = rank(RULES, (player, match) -> {
            double power = (player == ODD ? 35 : 25) + 30 * dice.nextDouble();
            return hit("Jab", 10) + ",'setByCaller':{'Data.Power':" + power + otherValuesInMatch.apply(match) + "}";
        });
        return ranking.get(0).score();
    }

    @Test
    void aCrowdOfNewcomersDoesNotHideLoadedDice() {
        Conduct conduct = (player, match) -> hit("Jab", 10) + ",'setByCaller':{'Data.Power':"
                + ((player == ODD ? 31 : 25) + 30 * random.nextDouble()) + "}";
        Population population = new Population(RULES);
        for (int player = 0; player < 240; player++) {
            int matches = player < 40 ? MATCHES : 1;
            for (int match = 0; match < matches; match++) {
                population.add(fight(player, match, conduct));
            }
        }

        assertThat(flagged(population.ranking())).containsExactly("p0");
    }

    @Test
    void hitsRankAndNeverFlag() {
        List<Suspect> ranking =
                rank(RULES, (player, match) -> hit("Swing", player == ODD ? 19.9 : 10.1 + 4 * random.nextDouble()));

        assertThat(flagged(ranking)).isEmpty();
        assertThat(ranking.get(0).player()).isEqualTo("p0");
        assertThat(ranking.get(0).reasons()).singleElement().asString().endsWith("That may be skill.");
    }

    @Test
    void whatIsLegalAndStillCountedIsCompared() {
        List<Suspect> ranking = rank(RULES, (player, match) -> {
            boolean shakesItOff = random.nextDouble() < (player == ODD ? 0.9 : 0.1);
            return "'type':'apply','effect':'Stun','target':'hero','handle':'s','duration':2\n"
                    + (shakesItOff ? "'type':'remove'" : "'type':'advance'\n'type':'expire'")
                    + ",'target':'hero','handle':'s'";
        });

        assertThat(flagged(ranking)).containsExactly("p0");
        assertThat(ranking.get(0).reasons().get(0)).startsWith("unexplained-removal of Stun on them: ");
    }

    @Test
    void theSizeOfWhatIsLegalIsComparedToo() {
        String setGold = "'type':'set','actor':'hero','changes':[{'attribute':'Gold','base':%s}]\n";
        List<Suspect> ranking = rank(
                RULES,
                (player, match) ->
                        setGold.formatted(0) + setGold.formatted((player == ODD ? 20 : 10) + random.nextInt(10)));

        assertThat(flagged(ranking)).containsExactly("p0");
        assertThat(ranking.get(0).reasons().get(0)).startsWith("The size of unexplained-rise of Gold is high");
    }

    @Test
    void valuesOutOfRangeFlagThoughWhomTheyFavourIsNotKnown() {
        List<Suspect> ranking = rank(RULES, (player, match) -> {
            double aim = player == ODD && match < 4 ? 2.01 : 1 + random.nextDouble();
            return hit("Jab", 10) + ",'setByCaller':{'Data.Aim':" + aim + "}";
        });

        assertThat(flagged(ranking)).containsExactly("p0");
        assertThat(ranking.get(0).reasons().get(0))
                .startsWith("out-of-range of Data.Aim, in nobody's known favour: 40 in 80 chances");
    }

    @Test
    void oneBadMatchIsShownAndFlagsNobody() {
        List<Suspect> ranking = rank(RULES, (player, match) -> hit("Jab", player == ODD && match == 3 ? 50 : 10));

        assertThat(flagged(ranking)).isEmpty();
        assertThat(ranking.get(0).matches()).startsWith("p0-3");
    }

    @Test
    void findingsThatGoBothWaysFlagNobody() {
        List<Suspect> ranking =
                rank(RULES, (player, match) -> hit("Jab", player == ODD ? 9 + 2 * random.nextInt(2) : 10));

        assertThat(flagged(ranking)).isEmpty();
        assertThat(ranking.stream().flatMap(suspect -> suspect.reasons().stream()))
                .anyMatch(reason -> reason.endsWith("went against them, as accidents do."));
    }

    @Test
    void aFindingThatManyShareAccusesNoneOfThem() {
        assertThat(flagged(rank(RULES, (player, match) -> hit("Jab", player % 3 == 0 ? 11 : 10))))
                .isEmpty();
    }

    @Test
    void aCheatThatIsTooThinInAnyOneEffectShowsInAllTogether() {
        List<Suspect> ranking =
                rank(RULES, (player, match) -> hit("Jab" + (1 + match % 3), player == ODD && match < 6 ? 10.6 : 10));

        assertThat(flagged(ranking)).containsExactly("p0");
        assertThat(ranking.get(0).reasons().get(0))
                .startsWith("wrong-magnitude of their effects, in their favour: 60 in 80");
    }

    @Test
    void aWrongRuleDoesNotAccuseThePlayerWhoUsesItsEffectMost() {
        List<Suspect> ranking = rank(
                RULES,
                (player, match) -> player == ODD || (player < 8 && match == 0) ? hit("Jab1", 11) : hit("Jab", 10));

        assertThat(flagged(ranking)).isEmpty();
    }

    @Test
    void twoCheatsDoNotHideEachOther() {
        assertThat(flagged(rank(RULES, (player, match) -> hit("Jab", player < 2 ? 10.6 : 10))))
                .containsExactlyInAnyOrder("p0", "p1");
    }

    @Test
    void withNoRulesNothingIsFoundAndTheRowsSaySo() {
        List<Suspect> ranking = rank(null, (player, match) -> hit("Jab", player == ODD ? 10.6 : 10));

        assertThat(flagged(ranking)).isEmpty();
        assertThat(ranking).allMatch(suspect -> suspect.played() == MATCHES && suspect.checked() == 0);
    }

    @Test
    void aMatchGivenTwiceCountsOnceAndALonePlayerIsNotJudged() {
        Fight fight = fight(ODD, 0, (player, match) -> hit("Jab", 50));

        assertThat(new Population(RULES).add(fight).add(fight).ranking())
                .singleElement()
                .satisfies(suspect -> {
                    assertThat(suspect.played()).isEqualTo(1);
                    assertThat(suspect.flagged()).isFalse();
                    assertThat(suspect.reasons())
                            .containsExactly(
                                    "wrong-magnitude of their Jab: 10 in their favour. Too few players are comparable to judge it.");
                });
    }

    private static String hit(String effect, double damage) {
        return "'type':'apply','effect':'%s','source':'hero','target':'dummy','damage':%s,'writes':[{'attribute':'Damage','magnitude':%s}]"
                .formatted(effect, damage, damage);
    }

    private static List<Suspect> rank(Rulebook rules, Conduct conduct) {
        Population population = new Population(rules);
        IntStream.range(0, PLAYERS * MATCHES)
                .forEach(each -> population.add(fight(each / MATCHES, each % MATCHES, conduct)));
        return population.ranking();
    }

    /** The game learns who plays the hero only after the spawn. Commands are a second apart. */
    private static Fight fight(int player, int match, Conduct conduct) {
        Stream<String> opening = Stream.of(
                "'type':'start','authority':'game'",
                "'type':'spawn','actor':'dummy','attributes':{'Health':1000}",
                "'type':'spawn','actor':'hero'",
                "'type':'sync','actor':'hero','player':'p" + player + "'");
        Stream<String> turns = IntStream.range(0, TURNS).boxed().flatMap(turn -> conduct.commands(player, match)
                .lines());
        List<Command> commands = new ArrayList<>();
        for (String line : Stream.concat(opening, turns).toList()) {
            commands.add(CommandJson.parse("{'match':'p%d-%d','seq':%d,'t':%d,%s}"
                    .formatted(player, match, commands.size() + 1, commands.size(), line)
                    .replace('\'', '"')));
        }
        return Skirmish.play(Rulebook.EMPTY, commands);
    }

    private static List<String> flagged(List<Suspect> ranking) {
        return ranking.stream().filter(Suspect::flagged).map(Suspect::player).toList();
    }
}
