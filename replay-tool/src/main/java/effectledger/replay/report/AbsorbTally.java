package effectledger.replay.report;

import effectledger.replay.measure.Impact;
import effectledger.replay.report.Report.Absorb;
import effectledger.schemas.Share;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Credits absorbed damage to each shield and its caster, or the caster's owner. */
final class AbsorbTally {
    private record Shield(@Nullable String source, @Nullable String effect) {}

    private final Map<Shield, DoubleSummaryStatistics> taken = new LinkedHashMap<>();

    void add(Impact damage) {
        for (Share share : damage.write().getShares()) {
            if (share.getAttribute() == null && share.getAmount() > 0) {
                taken.computeIfAbsent(
                                new Shield(share.getSource(), share.getEffect()),
                                first -> new DoubleSummaryStatistics())
                        .accept(share.getAmount());
            }
        }
    }

    List<Absorb> close(Window window, Roster roster) {
        Map<Shield, DoubleSummaryStatistics> byOwner = new LinkedHashMap<>();
        taken.forEach((shield, sum) -> {
            String master = shield.source == null ? null : roster.masterOf(shield.source);
            byOwner.computeIfAbsent(new Shield(master, shield.effect), first -> new DoubleSummaryStatistics())
                    .combine(sum);
        });
        return byOwner.entrySet().stream()
                .map(entry -> new Absorb(
                        entry.getKey().source,
                        entry.getKey().effect,
                        entry.getValue().getCount(),
                        entry.getValue().getSum(),
                        window.perSecond(entry.getValue().getSum())))
                .sorted(Comparator.comparingDouble(Absorb::amount).reversed())
                .toList();
    }
}
