package effectledger.randomfights.shooter;

import effectledger.schemas.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of lasting effect.
 *
 * @param seconds infinite if it has no end
 * @param periodSeconds 0 if it does not tick
 */
record Buff(
        String name,
        double seconds,
        double periodSeconds,
        int mostStacks,
        @Nullable String tag,
        List<Bonus> bonuses) {
    static final String STUNNED = "State.Stunned";

    static final Buff RECHARGE = new Buff("Recharge", Double.POSITIVE_INFINITY, 2, 1, null, List.of());
    static final Buff BURN = new Buff("Burn", 6, 1, 3, "State.Burning", List.of());
    static final Buff SHRED = new Buff("Shred", 2.5, 0, 4, null, List.of(new Bonus(Stat.Armor, Op.AddBase, -7.1)));
    static final Buff STUN = plain("Stun", 1.5, STUNNED, new Bonus(Stat.Speed, Op.MultiplyCompound, 0.1));
    static final Buff BARRIER = plain("Barrier", 5, null);
    static final Buff OVERDRIVE = plain(
            "Overdrive",
            4,
            null,
            new Bonus(Stat.Power, Op.MultiplyAdditive, 1.3),
            new Bonus(Stat.Speed, Op.MultiplyAdditive, 1.15));

    record Bonus(Stat stat, Op op, double size) {}

    static Buff plain(String name, double seconds, @Nullable String tag, Bonus... bonuses) {
        return new Buff(name, seconds, 0, 1, tag, List.of(bonuses));
    }
}
