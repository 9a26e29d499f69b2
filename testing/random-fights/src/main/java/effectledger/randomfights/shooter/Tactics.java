package effectledger.randomfights.shooter;

import effectledger.schemas.Op;
import java.util.List;
import java.util.Random;

/** What a fighter does when their turn comes. */
record Tactics(Random random, Uplink uplink, Buffs buffs, Combat combat) {
    private static final double BARRIER = 45;
    private static final List<Skill> FANCIED =
            List.of(Skill.Rocket, Skill.Rocket, Skill.Bash, Skill.Barrier, Skill.Overdrive, Skill.Mend);

    void act(Fighter fighter, Fighter enemy) {
        Skill skill = fighter.current(Stat.Ammo) < 1 ? Skill.Reload : FANCIED.get(random.nextInt(FANCIED.size()));
        if (skill.isReadyFor(fighter)) {
            commit(skill, fighter);
            use(skill, fighter, enemy);
        } else if (fighter.current(Stat.Ammo) >= 1) {
            uplink.activated(fighter, "Fire");
            spend(fighter, "SpendAmmo", Stat.Ammo, 1);
            if (random.nextInt(10) < 7) {
                combat.shoot(fighter, enemy);
            }
        }
        if (random.nextInt(60) == 0) {
            buffs.add(pickup(), fighter, fighter);
        }
    }

    /** Made at run time, so no rules can declare it. */
    private Buff pickup() {
        return Buff.plain(
                "Dynamic.GameplayEffect",
                5 + 10 * random.nextDouble(),
                null,
                new Buff.Bonus(Stat.Power, Op.AddBase, 3 + 12 * random.nextDouble()),
                new Buff.Bonus(Stat.Speed, Op.MultiplyAdditive, 1 + random.nextDouble() / 4));
    }

    private void commit(Skill skill, Fighter fighter) {
        uplink.activated(fighter, skill.name());
        if (skill.energy > 0) {
            spend(fighter, "SpendEnergy", Stat.Energy, skill.energy);
        }
        buffs.add(skill.cooldownOf(fighter.player), fighter, fighter);
    }

    private void use(Skill skill, Fighter fighter, Fighter enemy) {
        switch (skill) {
            case Rocket -> combat.launch(fighter, enemy);
            case Bash -> buffs.add(Buff.STUN, fighter, enemy);
            case Overdrive -> buffs.add(Buff.OVERDRIVE, fighter, fighter);
            case Barrier -> {
                buffs.removeAll(Buff.BARRIER, fighter);
                fighter.barrierLeft = BARRIER;
                buffs.add(Buff.BARRIER, fighter, fighter);
            }
            case Reload -> {
                fighter.move(Stat.Ammo, Stat.Ammo.atSpawn);
                uplink.executed(
                        uplink.instant("Reload", fighter, fighter), fighter, "Ammo", Op.Override, Stat.Ammo.atSpawn);
            }
            case Mend -> {
                double healing = fighter.current(Stat.MaxHealth) * 7.0 / 20;
                fighter.move(Stat.Health, healing);
                uplink.executed(
                        uplink.instant("Mend", fighter, fighter).setHealing((float) healing),
                        fighter,
                        "Healing",
                        Op.AddBase,
                        healing);
            }
        }
    }

    private void spend(Fighter fighter, String effect, Stat stat, float amount) {
        fighter.move(stat, -amount);
        uplink.executed(uplink.instant(effect, fighter, fighter), fighter, stat.name(), Op.AddBase, -amount);
    }
}
