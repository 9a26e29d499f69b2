package effectledger.randomfights.season;

import effectledger.randomfights.shooter.Player;
import java.util.Random;

/**
 * What sets one player apart from the next all season, honest or not. Each is a chance.
 *
 * @param stumbles that one of their reports is held up, as happens on the best connection
 */
record Habits(Player player, double playsMage, double hits, double headshots, double focuses, double stumbles) {
    static Habits of(Player player, Random random) {
        double skill = random.nextDouble();
        // Only a mage has a cooldown to shave.
        double playsMage = player.cooldownShaved() > 0 ? 0.8 : 0.1 + 0.4 * random.nextInt(3);
        return new Habits(
                player,
                playsMage,
                0.55 + 0.4 * skill,
                0.05 + 0.4 * skill * skill,
                0.3 * random.nextDouble(),
                0.04 * random.nextDouble());
    }
}
