package effectledger.randomfights.shooter;

import effectledger.schemas.Command;
import effectledger.schemas.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Bullets, rockets, ticks and what they do to those that they hit. */
final class Combat {
    private static final double RESPAWN_SECONDS = 4;

    /** A rocket keeps the power that its shooter had at the launch. */
    private record Rocket(Fighter shooter, Fighter target, double power, double landsAt) {}

    private final Random random;
    private final FrameClock clock;
    private final Uplink uplink;
    private final Buffs buffs;
    private final List<Rocket> inFlight = new ArrayList<>();

    Combat(Random random, FrameClock clock, Uplink uplink, Buffs buffs) {
        this.random = random;
        this.clock = clock;
        this.uplink = uplink;
        this.buffs = buffs;
    }

    void shoot(Fighter shooter, Fighter target) {
        double spread = (9 + 2 * luck(shooter)) / 10;
        boolean critical = luck(shooter) > 0.8;
        double raw = (critical ? 1.2 : 0.6) * spread * shooter.current(Stat.Power);
        hurt(target, pastArmor(raw, shooter, target), uplink.instant("Bullet", shooter, target));
        if (!target.isDead() && random.nextInt(3) == 0) {
            buffs.add(Buff.SHRED, shooter, target);
        }
    }

    void launch(Fighter shooter, Fighter target) {
        double landsAt = clock.now() + 0.3 + 2 * random.nextDouble();
        inFlight.add(new Rocket(shooter, target, shooter.current(Stat.Power), landsAt));
    }

    void landRockets() {
        while (true) {
            Rocket rocket = inFlight.stream()
                    .min(Comparator.comparingDouble(Rocket::landsAt))
                    .orElse(null);
            if (rocket == null || rocket.landsAt() > clock.now()) {
                return;
            }
            inFlight.remove(rocket);
            if (!rocket.target().isDead()) {
                explode(rocket.shooter(), rocket.target(), rocket.power());
            }
        }
    }

    /** Runs all that fell due on a fighter since the last call, the earliest first. */
    void runTimers(Fighter fighter) {
        while (true) {
            ActiveBuff next = fighter.buffs.stream()
                    .min(Comparator.comparingDouble(ActiveBuff::dueAt))
                    .orElse(null);
            if (next == null || next.dueAt() > clock.now()) {
                return;
            }
            if (next.ticksNext()) {
                tick(next);
            } else {
                buffs.runOut(next);
            }
        }
    }

    private void explode(Fighter shooter, Fighter target, double power) {
        hurt(target, pastArmor(power + 20, shooter, target), uplink.instant("Blast", shooter, target));
        if (!target.isDead()) {
            buffs.add(Buff.BURN, shooter, target);
        }
    }

    private void tick(ActiveBuff active) {
        active.ticksAt += active.buff.periodSeconds();
        if (active.buff.equals(Buff.BURN)) {
            hurt(active.owner, 2.3 * active.stacks, uplink.tick(active));
        } else if (!active.paused) {
            active.owner.move(Stat.Energy, 9.7);
            uplink.executed(uplink.tick(active), active.owner, Stat.Energy.name(), Op.AddBase, 9.7);
        }
    }

    private void hurt(Fighter target, double damage, Command.Builder hit) {
        double absorbed = Math.min(damage, target.barrierLeft);
        target.barrierLeft -= absorbed;
        double pastShield = damage - absorbed + target.move(Stat.Shield, absorbed - damage);
        target.move(Stat.Health, -pastShield);
        hit.setDamage((float) damage).setAbsorbed((float) absorbed);
        uplink.executed(hit, target, "Damage", Op.AddBase, damage);
        if (absorbed > 0 && target.barrierLeft <= 0) {
            buffs.removeAll(Buff.BARRIER, target);
        }
        if (target.base(Stat.Health) <= 0) {
            target.respawnsAt = clock.now() + RESPAWN_SECONDS;
            uplink.diedOrRose(target);
            buffs.pauseOrResume(target);
            buffs.removeAll(Buff.BURN, target);
        }
    }

    private static double pastArmor(double raw, Fighter shooter, Fighter target) {
        return raw / (1 + target.current(Stat.Armor) / 100.0) * (1 + shooter.player.damageInflated());
    }

    /** From 0 to 1, and higher is better. */
    private double luck(Fighter fighter) {
        double draw = random.nextDouble();
        return random.nextDouble() < fighter.player.diceLoaded() ? Math.max(draw, random.nextDouble()) : draw;
    }
}
