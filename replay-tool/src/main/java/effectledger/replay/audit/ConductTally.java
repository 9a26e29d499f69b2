package effectledger.replay.audit;

import effectledger.engine.Verdict.Oddity;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What there is to count against each player, across matches. */
final class ConductTally {
    private static final class Counts {
        long suspected;
        long favoured;
        final Map<Oddity.Kind, Audit.Count> oddities = new EnumMap<>(Oddity.Kind.class);

        Audit.Count of(Oddity.Kind kind) {
            return oddities.getOrDefault(kind, Audit.Count.NONE);
        }
    }

    private final Map<@Nullable String, Counts> byPlayer =
            new TreeMap<>(Comparator.nullsLast(Comparator.<String>naturalOrder()));

    void add(Audit.Finding finding) {
        if (finding.suspect() != null) {
            Counts counts = of(finding.suspectPlayer());
            counts.suspected++;
            counts.favoured += Boolean.TRUE.equals(finding.favours()) ? 1 : 0;
        }
    }

    void add(Oddity oddity, @Nullable String player) {
        of(player).oddities.merge(oddity.kind(), new Audit.Count(1, oddity.amount()), Audit.Count::plus);
    }

    List<Audit.Conduct> players() {
        return byPlayer.entrySet().stream()
                .map(player -> row(player.getKey(), player.getValue()))
                .sorted(Comparator.comparingLong(Audit.Conduct::favoured)
                        .thenComparingLong(Audit.Conduct::suspected)
                        .reversed())
                .toList();
    }

    private Counts of(@Nullable String player) {
        return byPlayer.computeIfAbsent(player, absent -> new Counts());
    }

    private static Audit.Conduct row(@Nullable String player, Counts counts) {
        return new Audit.Conduct(
                player,
                counts.suspected,
                counts.favoured,
                counts.of(Oddity.Kind.UNEXPLAINED_RISE),
                counts.of(Oddity.Kind.HARMLESS_DAMAGE),
                counts.of(Oddity.Kind.UNEXPLAINED_REMOVAL),
                counts.of(Oddity.Kind.COOLDOWN_CUT),
                counts.of(Oddity.Kind.KEPT_EFFECT));
    }
}
