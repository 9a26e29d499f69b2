package effectledger.randomfights.season;

import effectledger.randomfights.shooter.Player;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Duels between players drawn at random. The same values give the same commands.
 *
 * @param authority with {@code ledger} the game reports its timers and observes health; with {@code game} it is
 *     recorded, and names no rules
 */
public record Season(long seed, int matches, List<Player> players, Authority authority) {
    /** The rules that the game keeps to, from the repository's root. */
    public static final String RULES = "examples/arena/rules.yaml";

    /** The players given, and then honest ones, {@code p-01} and so on, up to the number. */
    public static List<Player> players(int number, Player... given) {
        Stream<Player> honest =
                IntStream.rangeClosed(1, number - given.length).mapToObj(n -> Player.honest("p-%02d".formatted(n)));
        return Stream.concat(Stream.of(given), honest).toList();
    }

    /** The commands of each match in turn. */
    public Stream<List<Command>> play() {
        // Neighbouring seeds begin alike unless they are spread first.
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        List<Habits> roster = new ArrayList<>(
                players.stream().map(player -> Habits.of(player, random)).toList());
        int duelsInARound = roster.size() / 2;
        return IntStream.range(0, matches).mapToObj(number -> {
            int pair = number % duelsInARound;
            if (pair == 0) {
                Collections.shuffle(roster, random);
            }
            Duel duel = new Duel("duel-%03d".formatted(number + 1), authority, random);
            return duel.play(roster.get(2 * pair), roster.get(2 * pair + 1));
        });
    }
}
