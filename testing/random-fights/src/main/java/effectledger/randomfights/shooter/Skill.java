package effectledger.randomfights.shooter;

/** The abilities that have a cooldown, spelled as they are reported. */
enum Skill {
    Reload(2, 0),
    Rocket(5, 15),
    Bash(14, 15),
    Barrier(16, 15),
    Overdrive(15, 15),
    Mend(20, 15);

    final float energy;
    private final double cooldownSeconds;

    Skill(double cooldownSeconds, float energy) {
        this.cooldownSeconds = cooldownSeconds;
        this.energy = energy;
    }

    Buff cooldownOf(Player player) {
        return Buff.plain(name() + "Cooldown", cooldownSeconds * (1 - player.cooldownShaved()), cooldownTag());
    }

    boolean isReadyFor(Fighter fighter) {
        return !fighter.has(cooldownTag()) && fighter.current(Stat.Energy) >= energy;
    }

    private String cooldownTag() {
        return "Cooldown." + name();
    }
}
