package effectledger.replay.report;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The damage, or the healing, of a window. Each of the first four lists adds up to {@code total} and has its largest
 * amount first.
 *
 * @param byOwner as {@code bySource}, with each pet's hits as its owner's. Healers are ranked by effective healing.
 * @param byPet the pets' part of {@code byOwner}, ranked likewise
 */
public record Breakdown(
        Line total,
        List<Line> bySource,
        List<Line> byTarget,
        List<Line> byEffect,
        List<Line> bySourceAndEffect,
        List<Line> byOwner,
        List<Pets> byPet) {

    /**
     * A sum of hits. The names that its list does not group by are null, as is the source of an effect that had none.
     *
     * @param amount all that was written: the sum of the four parts after it
     * @param effective what attributes lost or gained
     * @param absorbed what shields took
     * @param perSecond {@code amount} over the window's length; null if it has none
     * @param unknown the figures that are 0 only because the match does not give them
     */
    public record Line(
            @Nullable String source,
            @Nullable String target,
            @Nullable String effect,
            long hits,
            double amount,
            double effective,
            double absorbed,
            double overkill,
            double overheal,
            @Nullable Double perSecond,
            @Nullable Double effectivePerSecond,
            List<Figure> unknown) {

        /** Null if it is unknown. */
        public @Nullable Double known(Figure figure) {
            return unknown.contains(figure)
                    ? null
                    : switch (figure) {
                        case amount -> amount;
                        case absorbed -> absorbed;
                        case overkill -> overkill;
                        case overheal -> overheal;
                    };
        }
    }

    /** The hits of {@code count} pets of one name. The source of their {@code sum} is their owner. */
    public record Pets(String name, int count, Line sum) {}

    /** The rows of a meter. An answer from release 0.1.0 knows no owners. */
    public List<Line> meter() {
        return byOwner.isEmpty() ? bySource : byOwner;
    }

    public List<Pets> petsOf(Line owner) {
        return byPet.stream()
                .filter(pets -> Objects.equals(pets.sum.source, owner.source))
                .toList();
    }

    /** What people rank hits by. The constants are in the order of a report. */
    public enum Ranking {
        /** All that was dealt. */
        DAMAGE,
        /** Only what was effective: overheal helps nobody. */
        HEALING;

        public double score(Line line) {
            return this == DAMAGE ? line.amount : line.effective;
        }

        public @Nullable Double perSecond(Line line) {
            return this == DAMAGE ? line.perSecond : line.effectivePerSecond;
        }

        /** The line's part of the total; null if that is nothing. */
        public @Nullable Double share(Line line, Line total) {
            return score(total) == 0 ? null : score(line) / score(total);
        }

        public List<Line> ranked(List<Line> lines) {
            return lines.stream().sorted(bestFirst()).toList();
        }

        Comparator<Line> bestFirst() {
            return Comparator.comparingDouble(this::score).reversed();
        }
    }
}
