package effectledger.formats.wow;

import effectledger.formats.wow.Line.Absorb;
import effectledger.formats.wow.Line.Deed;
import effectledger.formats.wow.Line.Hit;
import effectledger.formats.wow.Line.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a log, with each hit told once and in full. The log tells of a melee hit once or twice, as it is swung
 * and as it lands, and gives each shield that a hit met a line of its own. It takes two seconds of lookahead to join them.
 */
final class JoinedLines {
    private static final long LOOKAHEAD_MILLIS = 2000;
    private static final int MOST_AHEAD = 8000;
    /** Lines of one hit are mostly within 40 ms, but a slow server spreads them out. */
    private static final long ONE_HIT_MILLIS = 1000;

    private static final int MOST_SHIELDS = 32;
    private static final Set<String> SWUNG = Set.of("SWING_DAMAGE", "SWING_MISSED");
    private static final String LANDED = "SWING_DAMAGE_LANDED";

    /** A line whose meaning may still change. */
    private static final class Held {
        Line line;

        Held(Line line) {
            this.line = line;
        }

        long millisFrom(Held other) {
            return Math.abs(line.stamp().millis() - other.line.stamp().millis());
        }
    }

    private final LogReader log;
    private final Deque<Held> ahead = new ArrayDeque<>();
    private final Deque<Held> unpairedMelee = new ArrayDeque<>();
    private @Nullable Line next;

    JoinedLines(LogReader log) {
        this.log = log;
    }

    /** The next line, which stays next; null at the end. */
    @Nullable
    Line peek() {
        if (next == null) {
            fill();
            Held first = ahead.pollFirst();
            if (first != null) {
                pairByTime(first);
                unpairedMelee.remove(first);
                next = first.line.action() instanceof Absorb absorb ? joinToItsHit(first, absorb) : first.line;
            }
        }
        return next;
    }

    /** Moves past the line that {@link #peek} gave. */
    void skip() {
        next = null;
    }

    private void fill() {
        while (ahead.isEmpty()
                || (ahead.size() < MOST_AHEAD && ahead.getLast().millisFrom(ahead.getFirst()) <= LOOKAHEAD_MILLIS)) {
            Line line = log.next();
            if (line == null) {
                return;
            }
            Held held = new Held(line);
            ahead.addLast(held);
            if (line.action() instanceof Hit
                    && (SWUNG.contains(line.kind()) || line.kind().equals(LANDED))) {
                unpairedMelee.addLast(held);
                pair(held, unpairedMelee.descendingIterator(), LOOKAHEAD_MILLIS, (a, b) -> a.amount() == b.amount());
            }
        }
    }

    /** The two lines of a hit can differ in their amounts, so what found no equal takes a neighbour. */
    private void pairByTime(Held held) {
        if (unpairedMelee.contains(held)) {
            pair(
                    held,
                    unpairedMelee.iterator(),
                    ONE_HIT_MILLIS,
                    (a, b) -> a.isWhollyAbsorbed() == b.isWhollyAbsorbed());
        }
    }

    /** Of a pair, the landing counts: it has the target's health. The swing still reports on the attacker. */
    private void pair(Held one, Iterator<Held> others, long withinMillis, BiPredicate<Hit, Hit> alike) {
        boolean landed = one.line.kind().equals(LANDED);
        while (others.hasNext()) {
            Held other = others.next();
            if (other.line.kind().equals(LANDED) != landed
                    && other.millisFrom(one) <= withinMillis
                    && one.line.action() instanceof Hit hit
                    && other.line.action() instanceof Hit twin
                    && haveSameUnits(hit, twin)
                    && alike.test(hit, twin)) {
                Held swing = landed ? other : one;
                swing.line = swing.line.meaning(new Line.Mention(hit.source(), hit.target()));
                others.remove();
                unpairedMelee.remove(one);
                return;
            }
        }
    }

    /** An absorb with no hit after it stands for the hit itself. */
    private Line joinToItsHit(Held held, Absorb absorb) {
        for (Held later : ahead) {
            if (later.millisFrom(held) > ONE_HIT_MILLIS || later.line.action() instanceof Line.FightEnd) {
                break;
            }
            if (later.line.action() instanceof Hit hit && isOf(absorb, hit)) {
                pairByTime(later);
                if (later.line.action() instanceof Hit) {
                    later.line = later.line.meaning(hit.meeting(absorb.shield()));
                    if (SWUNG.contains(later.line.kind())) {
                        // It must go on counting, or its shields would be lost.
                        unpairedMelee.remove(later);
                    }
                    return held.line;
                }
            }
        }
        Hit alone = Hit.whollyAbsorbed(
                absorb.source(),
                absorb.target(),
                absorb.spell(),
                false,
                absorb.shield().amount());
        return held.line.meaning(alone.meeting(absorb.shield()));
    }

    private static boolean isOf(Absorb absorb, Hit hit) {
        return !hit.heals()
                && hit.absorbed() != 0
                && hit.spell().id() == absorb.spell().id()
                && haveSameUnits(absorb, hit)
                && hit.shields().size() < MOST_SHIELDS;
    }

    private static boolean haveSameUnits(Deed one, Deed other) {
        return Objects.equals(Unit.idOf(one.source()), Unit.idOf(other.source()))
                && Objects.equals(Unit.idOf(one.target()), Unit.idOf(other.target()));
    }
}
