package effectledger.replay.report;

import effectledger.replay.measure.Impact;
import effectledger.replay.report.Breakdown.Line;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A running sum of hits. */
final class HitSum {
    /** What a sum is of. What it is not grouped by is null. */
    record Group(
            @Nullable String source,
            @Nullable String target,
            @Nullable String effect) {
        static final Group ALL = new Group(null, null, null);
    }

    private final Set<Figure> missed = EnumSet.noneOf(Figure.class);
    private long hits;
    private double amount;
    private double effective;
    private double absorbed;
    private double overkill;
    private double overheal;

    void add(Impact impact, List<Figure> unknown) {
        hits++;
        amount += impact.amount();
        effective += impact.effective();
        absorbed += impact.absorbed();
        overkill += impact.overkill();
        overheal += impact.overheal();
        missed.addAll(unknown);
    }

    void add(HitSum other) {
        hits += other.hits;
        amount += other.amount;
        effective += other.effective;
        absorbed += other.absorbed;
        overkill += other.overkill;
        overheal += other.overheal;
        missed.addAll(other.missed);
    }

    /** @param absorbsTold whether the game tells of absorbs at all, so that its silence on a hit means none */
    Line line(Group of, Window window, boolean absorbsTold) {
        List<Figure> unknown = missed.stream()
                .filter(figure -> figure == Figure.absorbed ? !absorbsTold : overkill + overheal == 0)
                .toList();
        return new Line(
                of.source,
                of.target,
                of.effect,
                hits,
                amount,
                effective,
                absorbed,
                overkill,
                overheal,
                window.perSecond(amount),
                window.perSecond(effective),
                unknown);
    }
}
