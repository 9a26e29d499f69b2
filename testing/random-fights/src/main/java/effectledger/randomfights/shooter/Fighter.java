package effectledger.randomfights.shooter;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A player's body in the arena. It keeps floats, and calculates in doubles. */
final class Fighter {
    static final String DEAD = "State.Dead";

    final Player player;
    final List<ActiveBuff> buffs = new ArrayList<>();

    double barrierLeft;
    double actsAt;
    double stalledUntil;
    double respawnsAt = Double.POSITIVE_INFINITY;

    private final Map<Stat, Float> bases = new EnumMap<>(Stat.class);

    Fighter(Player player) {
        this.player = player;
        restore();
    }

    String id() {
        return player.id();
    }

    void restore() {
        bases.clear();
    }

    float base(Stat stat) {
        return bases.getOrDefault(stat, stat.atSpawn);
    }

    /** Moves a stat by as much of the amount as fits between nothing and full, and says how much that was. */
    double move(Stat stat, double amount) {
        double before = base(stat);
        double after = Math.max(0, Math.min(stat.atSpawn, before + amount));
        bases.put(stat, (float) after);
        return after - before;
    }

    float current(Stat stat) {
        double flat = base(stat);
        double percent = 100;
        double factor = 1;
        for (ActiveBuff active : buffs) {
            for (Buff.Bonus bonus : active.buff.bonuses()) {
                for (int stack = 0; bonus.stat() == stat && stack < active.stacks; stack++) {
                    switch (bonus.op()) {
                        case AddBase -> flat += bonus.size();
                        case MultiplyAdditive -> percent += 100 * bonus.size() - 100;
                        default -> factor *= bonus.size();
                    }
                }
            }
        }
        return (float) Math.max(0, factor * percent * flat / 100);
    }

    boolean isDead() {
        return Double.isFinite(respawnsAt);
    }

    boolean canAct() {
        return !isDead() && !has(Buff.STUNNED);
    }

    boolean has(String tag) {
        return buffs.stream().anyMatch(active -> tag.equals(active.buff.tag()));
    }

    List<ActiveBuff> all(Buff buff) {
        return buffs.stream().filter(active -> active.buff.equals(buff)).toList();
    }
}
