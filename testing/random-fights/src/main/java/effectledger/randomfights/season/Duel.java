package effectledger.randomfights.season;

import static java.util.Comparator.comparingDouble;

import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;

/** One fight to the death. */
final class Duel {
    private record Planned(double seconds, int order, Runnable action) {}

    private final Random random;
    private final Reports reports;
    private final PriorityQueue<Planned> agenda =
            new PriorityQueue<>(comparingDouble(Planned::seconds).thenComparingInt(Planned::order));
    private int planned;

    Duel(String match, Authority authority, Random random) {
        this.random = random;
        reports = new Reports(match, authority);
    }

    List<Command> play(Habits first, Habits second) {
        reports.started(random.nextBoolean() ? "Windmill" : "Docks");
        Duellist red = spawn("red", first);
        Duellist blue = spawn("blue", second);
        in(random.nextDouble(), () -> act(red, blue));
        in(random.nextDouble(), () -> act(blue, red));
        while (red.health > 0 && blue.health > 0) {
            Planned next = agenda.remove();
            reports.seconds = next.seconds();
            next.action().run();
        }
        return reports.ended();
    }

    private Duellist spawn(String actor, Habits habits) {
        Duellist duellist = new Duellist(actor, habits, random.nextDouble() < habits.playsMage());
        reports.spawned(duellist);
        return duellist;
    }

    private void act(Duellist self, Duellist enemy) {
        if (self.mana >= 30 && !self.coolingDown && !enemy.burning) {
            castFireball(self, enemy);
        } else if (!self.mage && !self.focused && random.nextDouble() < self.habits.focuses()) {
            focus(self);
        } else if (random.nextDouble() < self.habits.hits()) {
            shoot(self, enemy);
        }
        in(0.6 + 0.8 * random.nextDouble(), () -> act(self, enemy));
    }

    private void shoot(Duellist self, Duellist enemy) {
        double draw = random.nextDouble();
        double luck = random.nextDouble() < self.habits.player().diceLoaded() ? 0.5 + draw / 2 : draw;
        float weapon = (float) (21 + 24 * luck);
        float multiplier = random.nextDouble() < self.habits.headshots() ? 1.5f : 1;
        float damage = hurt(self, enemy, (weapon + self.attackPower()) * multiplier - enemy.armor());
        reports.shot(self, enemy, weapon, multiplier, damage);
    }

    private void castFireball(Duellist self, Duellist enemy) {
        double cooldown = 4 * (1 - self.habits.player().cooldownShaved());
        self.mana -= 30;
        self.coolingDown = true;
        enemy.burning = true;
        reports.fireball(self, enemy, cooldown, hurt(self, enemy, 80));
        in(cooldown + jitter(self), () -> {
            self.coolingDown = false;
            reports.expired(self, "FireballCooldown");
        });
        double due = 0;
        for (int tick = 1; tick <= 3; tick++) {
            due = Math.max(due, tick + jitter(enemy));
            in(due, () -> reports.burned(enemy, hurt(self, enemy, 10)));
        }
        in(due, () -> {
            enemy.burning = false;
            reports.expired(enemy, "Burn");
        });
    }

    private void focus(Duellist self) {
        self.focused = true;
        reports.focused(self);
        in(5 + jitter(self), () -> {
            self.focused = false;
            reports.expired(self, "Focused");
        });
    }

    private static float hurt(Duellist self, Duellist enemy, float fair) {
        float damage = (float) (fair * (1 + self.habits.player().damageInflated()));
        enemy.take(damage);
        return damage;
    }

    /** A timer's start is held up as well as its end, so on a bad connection it may also seem early. */
    private double jitter(Duellist owner) {
        return delay(owner.habits) - delay(owner.habits) / 2;
    }

    private double delay(Habits habits) {
        double longest = random.nextDouble() < habits.stumbles() ? 0.4 : 0.04;
        return (longest + habits.player().lagSeconds()) * random.nextDouble();
    }

    private void in(double seconds, Runnable action) {
        agenda.add(new Planned(reports.seconds + seconds, planned++, action));
    }
}
