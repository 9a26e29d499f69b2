package effectledger.randomfights.shooter;

/**
 * One player, and what is amiss with them.
 *
 * @param id the id of both the player and their actor
 * @param cooldownShaved the share cut from each of their cooldowns: 0.1 is 10%
 * @param damageInflated the share added to each of their bullets and rockets
 * @param diceLoaded the share of their draws that are the better of two, so that every hit stays legal
 * @param lagSeconds the longest that their connection stalls, holding up their inputs and the timers on their actor
 */
public record Player(String id, double cooldownShaved, double damageInflated, double diceLoaded, double lagSeconds) {
    public static Player honest(String id) {
        return new Player(id, 0, 0, 0, 0);
    }

    public Player shavingCooldowns(double share) {
        return new Player(id, share, damageInflated, diceLoaded, lagSeconds);
    }

    public Player inflatingDamage(double share) {
        return new Player(id, cooldownShaved, share, diceLoaded, lagSeconds);
    }

    public Player loadingDice(double share) {
        return new Player(id, cooldownShaved, damageInflated, share, lagSeconds);
    }

    public Player lagging(double seconds) {
        return new Player(id, cooldownShaved, damageInflated, diceLoaded, seconds);
    }
}
