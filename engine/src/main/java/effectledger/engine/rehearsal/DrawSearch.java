package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;

import effectledger.engine.journal.Draws;
import effectledger.engine.values.DrawsAndFindings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the least and the most that a calculation can give, by running it with chosen draws. A plug-in cannot be looked
 * into, so this is a search. Most calculations are at their extremes when their draws are, and the quick search tries
 * only that. The thorough one, which runs before anybody is accused, also finds a band in the middle, as in an attack
 * table.
 */
final class DrawSearch<K> {
    private static final int MOST_DRAWS = 16;
    /** Up to so many draws, every combination of lowest and highest is tried. */
    private static final int DRAWS_COMBINED = 6;

    private static final int SWEEP_STEPS = 512;
    private static final int ZOOM_STEPS = 16;
    private static final int ZOOMS = 5;
    private static final int SCATTERED = 256;
    private static final int ROUNDS = 3;
    /** Bounds the work on a calculation with many outputs and many draws. */
    private static final int MOST_RUNS = 100_000;

    private static final int[] PRIMES = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53};
    private static final float HIGHEST = Math.nextDown(1f);

    /** The furthest value found in one direction, and the draws that gave it. */
    @SuppressWarnings("ArrayRecordComponent") // Two are the same only if they are of the same run.
    private record Extreme(double value, float[] draws) {}

    private record Goal<K>(K key, int direction) {}

    private final List<Float> rolls;
    private final Function<DrawsAndFindings, Map<K, Double>> calculation;
    private final Map<Goal<K>, Extreme> extremes = new LinkedHashMap<>();
    private int freeDraws;
    private int runs;

    /**
     * @param rolls the first draws, which the game sent
     * @param calculation gives some numbers by key; one that it leaves out counts as 0
     */
    DrawSearch(List<Float> rolls, Function<DrawsAndFindings, Map<K, Double>> calculation) {
        this.rolls = rolls;
        this.calculation = calculation;
    }

    /** Null if there is too much to search. */
    @Nullable
    Map<K, Range> ranges(boolean thorough) {
        tryCorners();
        if (thorough || freeDraws > DRAWS_COMBINED) {
            scatter();
            climb();
        }
        if (freeDraws > MOST_DRAWS || runs >= MOST_RUNS) {
            return null;
        }
        Map<K, Range> ranges = new LinkedHashMap<>();
        extremes.forEach((goal, extreme) -> ranges.merge(
                goal.key(), Range.of(extreme.value()), (least, most) -> new Range(least.least(), most.most())));
        return ranges;
    }

    /** A branch may make further draws, so the number of corners can grow on the way. */
    private void tryCorners() {
        for (int corner = 0; corner < 1 << Math.min(freeDraws, DRAWS_COMBINED); corner++) {
            float[] draws = new float[MOST_DRAWS];
            for (int position = 0; position < MOST_DRAWS; position++) {
                draws[position] = (corner >> (position % DRAWS_COMBINED) & 1) == 0 ? 0 : HIGHEST;
            }
            run(draws);
        }
    }

    /** Finds what needs two draws to lie in their bands at once. Multiples of the roots of primes fall evenly. */
    private void scatter() {
        for (int point = 0; point < SCATTERED; point++) {
            float[] draws = new float[MOST_DRAWS];
            for (int position = 0; position < MOST_DRAWS; position++) {
                draws[position] = Draws.of(point * StrictMath.sqrt(PRIMES[position]) % 1);
            }
            run(draws);
        }
    }

    private void climb() {
        for (int round = 0; round < ROUNDS; round++) {
            Map<Goal<K>, Extreme> before = new LinkedHashMap<>(extremes);
            for (Goal<K> goal : before.keySet()) {
                for (int position = 0; position < Math.min(freeDraws, MOST_DRAWS); position++) {
                    sweep(goal, position);
                }
            }
            if (before.equals(extremes)) {
                return;
            }
        }
    }

    /** Moves one draw over all its values, then closes in on the best: an extreme often lies at a band's edge. */
    private void sweep(Goal<K> goal, int position) {
        double step = 1.0 / SWEEP_STEPS;
        tryAlong(bestFor(goal), position, 0, step, SWEEP_STEPS);
        for (int zoom = 0; zoom < ZOOMS; zoom++) {
            float[] best = bestFor(goal);
            tryAlong(best, position, best[position] - step, 2 * step / ZOOM_STEPS, ZOOM_STEPS);
            step = 2 * step / ZOOM_STEPS;
        }
    }

    private float[] bestFor(Goal<K> goal) {
        return requireNonNull(extremes.get(goal)).draws();
    }

    private void tryAlong(float[] others, int position, double from, double step, int steps) {
        for (int taken = 0; taken <= steps && runs < MOST_RUNS; taken++) {
            float[] draws = others.clone();
            draws[position] = Math.max(0, Math.min((float) (from + taken * step), HIGHEST));
            run(draws);
        }
    }

    private void run(float[] draws) {
        int[] made = {0};
        Map<K, Double> results = calculation.apply(scope -> {
            int position = made[0]++;
            return position < rolls.size() ? rolls.get(position) : draws[(position - rolls.size()) % MOST_DRAWS];
        });
        freeDraws = Math.max(freeDraws, made[0] - rolls.size());
        results.forEach((key, value) -> {
            // Every earlier run left this key out, and so gave 0. The first of them was at the lowest corner.
            Extreme first = runs == 0 ? new Extreme(value, draws) : new Extreme(0, new float[MOST_DRAWS]);
            extremes.putIfAbsent(new Goal<>(key, -1), first);
            extremes.putIfAbsent(new Goal<>(key, 1), first);
        });
        extremes.replaceAll((goal, extreme) -> {
            double value = results.getOrDefault(goal.key(), 0.0);
            return goal.direction() * (value - extreme.value()) > 0 ? new Extreme(value, draws) : extreme;
        });
        runs++;
    }
}
