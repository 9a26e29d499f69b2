package effectledger.formats.wow;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A readable line of a log.
 *
 * @param checksum of its text
 * @param kind the log's name for the event, such as {@code SPELL_DAMAGE}
 * @param action what happened, if it is of use
 * @param report the health of one unit after it, if the line gives that
 */
record Line(
        long number,
        int checksum,
        LogTime stamp,
        String kind,
        @Nullable Action action,
        @Nullable Report report) {

    Line meaning(Action other) {
        return new Line(number, checksum, stamp, kind, other, report);
    }

    /**
     * A player, pet or creature.
     *
     * @param mine whether it is the player who wrote the log, or theirs
     */
    record Unit(String id, String name, boolean mine) {
        static boolean isPlayer(String id) {
            return id.startsWith("Player-");
        }

        static @Nullable String idOf(@Nullable Unit unit) {
            return unit == null ? null : unit.id;
        }
    }

    /** Melee and the environment have the id 0. */
    record Spell(long id, String name) {
        static final Spell MELEE = new Spell(0, "Melee");
    }

    /** What the server said of a unit. */
    record Report(String unit, @Nullable String owner, long health, long maxHealth) {}

    sealed interface Action {}

    /** An action that names units. */
    sealed interface Deed extends Action {
        @Nullable
        Unit source();

        @Nullable
        Unit target();
    }

    /**
     * Damage or healing.
     *
     * @param amount with the excess, and without what was absorbed
     * @param excess overkill or overheal; negative for damage that did not kill
     * @param absorbed by the line's own account
     * @param shields by the account of the lines before it
     */
    record Hit(
            @Nullable Unit source,
            Unit target,
            Spell spell,
            boolean heals,
            boolean periodic,
            long amount,
            long excess,
            long absorbed,
            boolean critical,
            List<Shield> shields)
            implements Deed {
        static Hit whollyAbsorbed(@Nullable Unit source, Unit target, Spell spell, boolean periodic, long absorbed) {
            return new Hit(source, target, spell, false, periodic, 0, -1, absorbed, false, List.of());
        }

        Hit meeting(Shield shield) {
            List<Shield> all =
                    Stream.concat(shields.stream(), Stream.of(shield)).toList();
            return new Hit(source, target, spell, heals, periodic, amount, excess, absorbed, critical, all);
        }

        boolean isWhollyAbsorbed() {
            return amount == 0 && absorbed > 0;
        }

        /** What it did to the target's health. */
        long change() {
            long landed = amount - Math.max(excess, 0);
            return heals ? landed : -landed;
        }
    }

    /** What one shield took of one hit. */
    record Shield(@Nullable Unit caster, Spell spell, long amount) {}

    /** A shield took some of a hit with {@code spell}, which has a line of its own. */
    record Absorb(@Nullable Unit source, Unit target, Spell spell, Shield shield) implements Deed {}

    /**
     * An aura now has this many stacks: 0 if it is gone, null if it was applied or refreshed with no count.
     *
     * @param begins whether the line says that it was not there before
     */
    record Aura(
            @Nullable Unit source,
            Unit target,
            Spell spell,
            boolean harmful,
            boolean begins,
            @Nullable Integer stacks) implements Deed {
        boolean isGone() {
            return stacks != null && stacks == 0;
        }

        Aura withStacks(int count) {
            return new Aura(source, target, spell, harmful, begins, count);
        }
    }

    record Cast(Unit source, @Nullable Unit target, Spell spell) implements Deed {}

    record Summon(Unit source, Unit target) implements Deed {}

    /** Of use only for its report, and for the names. */
    record Mention(@Nullable Unit source, @Nullable Unit target) implements Deed {}

    record Death(Unit victim) implements Action {}

    record FightStart(String title, boolean arena) implements Action {}

    /** Which side of an arena a player is on. */
    record Combatant(String player, String team) implements Action {}

    /** The result is 1 for an encounter that was won and 0 for one that was lost. In an arena it is the winning team. */
    record FightEnd(boolean arena, String result) implements Action {}

    /** The player changed zone, or logging began anew. */
    record Break(boolean zone) implements Action {}
}
