package effectledger.replay.whatif;

import static java.util.Objects.requireNonNullElse;

import effectledger.replay.whatif.Outcome.AttributeShift;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change over many matches. The counts of fates are of actors.
 *
 * @param coverage over the recorded matches; null if there is none
 */
public record WhatIfSummary(
        long matches,
        long diverged,
        long newlyRefused,
        long newlyAccepted,
        long survive,
        long die,
        long dieEarlier,
        long dieLater,
        List<AttributeShift> attributes,
        @Nullable Coverage coverage,
        List<String> timersRun,
        List<String> limits,
        BalanceShift balance) {
    public static final WhatIfSummary EMPTY =
            new WhatIfSummary(0, 0, 0, 0, 0, 0, 0, 0, List.of(), null, List.of(), List.of(), BalanceShift.NONE);

    public WhatIfSummary plus(Outcome outcome) {
        Map<String, Long> fates = outcome.fateCounts();
        return new WhatIfSummary(
                matches + 1,
                diverged + (outcome.firstDivergence() == null ? 0 : 1),
                newlyRefused + outcome.newlyRefusedCount(),
                newlyAccepted + outcome.newlyAcceptedCount(),
                survive + fates.getOrDefault("survives", 0L),
                die + fates.getOrDefault("dies", 0L),
                dieEarlier + fates.getOrDefault("earlier", 0L),
                dieLater + fates.getOrDefault("later", 0L),
                byAttribute(Stream.concat(attributes.stream(), outcome.attributeShifts().stream())),
                Stream.of(coverage, outcome.coverage())
                        .filter(Objects::nonNull)
                        .reduce(Coverage::plus)
                        .orElse(null),
                union(timersRun, outcome.timersRun()),
                union(limits, outcome.limits()),
                balance.plus(requireNonNullElse(outcome.balance(), BalanceShift.NONE)));
    }

    private static List<String> union(List<String> some, List<String> others) {
        return Stream.concat(some.stream(), others.stream()).distinct().sorted().toList();
    }

    static List<AttributeShift> byAttribute(Stream<AttributeShift> shifts) {
        Map<String, AttributeShift> sums = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        shifts.forEachOrdered(shift -> sums.merge(shift.attribute(), shift, AttributeShift::plus));
        return List.copyOf(sums.values());
    }
}
