package effectledger.replay.suspects;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.randomfights.season.Season;
import effectledger.randomfights.shooter.Player;
import effectledger.replay.Skirmish;
import effectledger.schemas.Authority;
import effectledger.testkit.Checkout;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole populations, from a game that knows nothing of how they are ranked. */
class SeasonsTest {
    private static final String RULES = Checkout.text(Season.RULES);
    private static final int HONEST_SEASONS = Integer.getInteger("seasons", 20);
    private static final int HONEST_PLAYERS = Integer.getInteger("players", 24);
    private static final int MATCHES_PER_PLAYER = 5;

    private static final Player LAGGING = Player.honest("lagging").lagging(0.6);
    private static final Player[] CAST = {
        Player.honest("hasty").shavingCooldowns(0.06),
        Player.honest("heavy").inflatingDamage(0.06),
        Player.honest("lucky").loadingDice(1),
        LAGGING
    };

    /** Each row after the second makes the rules wrong for everyone, in the very thing that a cheat does. */
    @ParameterizedTest(name = "{0}, {1}")
    @CsvSource(delimiter = '|', textBlock = """
            ledger | right     | name: arena                  | name: arena
            game   | right     | name: arena                  | name: arena
            ledger | shots     | max(0, raw - target.Armor)   | 0.9 * (raw - target.Armor)
            ledger | cooldown  | 'duration: 4\\n    grantTags: [Cool' | 'duration: 4.3\\n    grantTags: [Cool'
            """)
    void theThreeCheatsAreTheTopThreeAndAloneFlagged(Authority authority, String fault, String right, String wrong) {
        assertThat(RULES).contains(right.translateEscapes());
        Rulebook rules = compile(RULES.replace(right.translateEscapes(), wrong.translateEscapes()));

        List<Suspect> ranking = rank(new Season(1, 300, Season.players(60, CAST), authority), rules);

        assertThat(ranking).hasSize(60);
        assertThat(ranking.subList(0, 3))
                .containsExactlyElementsOf(
                        ranking.stream().filter(Suspect::flagged).toList())
                .allSatisfy(cheat -> assertThat(cheat.matches()).isNotEmpty())
                .extracting(Suspect::player)
                .containsExactlyInAnyOrder("hasty", "heavy", "lucky");
        assertThat(firstReason(ranking, "hasty")).contains("FireballCooldown");
        assertThat(firstReason(ranking, "heavy")).containsPattern("(mismatch|wrong-magnitude) of their ");
        assertThat(firstReason(ranking, "lucky")).startsWith("Data.Damage of Shot is high");
        assertThat(of(ranking, "lagging").reasons()).anyMatch(reason -> reason.startsWith("They lag"));
    }

    /** For a longer check, give {@code -Dseasons=1000 -Dplayers=60}. */
    @Test
    void honestSeasonsFlagAtMostOnePlayerInAll() {
        List<Rulebook> rules =
                List.of(compile(RULES), compile(RULES.replace("raw - target.Armor", "raw - 1.2 * target.Armor")));
        List<Player> players = Season.players(
                HONEST_PLAYERS,
                LAGGING,
                Player.honest("far").lagging(0.2),
                Player.honest("farther").lagging(1.5));

        List<Suspect> flagged = LongStream.rangeClosed(1, HONEST_SEASONS)
                .mapToObj(seed -> new Season(seed, MATCHES_PER_PLAYER * HONEST_PLAYERS, players, Authority.ledger))
                .flatMap(season -> rank(season, rules.get((int) season.seed() % 2)).stream())
                .filter(Suspect::flagged)
                .toList();

        assertThat(flagged).hasSizeLessThanOrEqualTo(Math.max(1, HONEST_SEASONS / 200));
    }

    private static List<Suspect> rank(Season season, Rulebook rules) {
        Population population = new Population(rules);
        season.play().forEach(commands -> commands.stream()
                .skip(1)
                .forEachOrdered(population.begin(commands.get(0), (command, why) -> {
                    throw new AssertionError(why);
                })::accept));
        return population.ranking();
    }

    private static Rulebook compile(String rules) {
        return Rulebook.compile(Skirmish.rules(rules), Plugins.none());
    }

    private static Suspect of(List<Suspect> ranking, String player) {
        return ranking.stream()
                .filter(suspect -> suspect.player().equals(player))
                .findAny()
                .orElseThrow();
    }

    private static String firstReason(List<Suspect> ranking, String player) {
        return of(ranking, player).reasons().get(0);
    }
}
