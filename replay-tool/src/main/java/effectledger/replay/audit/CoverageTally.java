package effectledger.replay.audit;

import effectledger.engine.Verdict;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How many commands were checked and why the rest were not: in all, and for each effect. */
final class CoverageTally {
    /** The verdicts on some commands. */
    static final class Counts {
        long seen;
        long checked;
        long differed;
        long nothingToCheck;
        private final Map<Verdict.Why, Long> unchecked = new EnumMap<>(Verdict.Why.class);

        private void add(Verdict verdict) {
            seen++;
            checked += verdict.checked() ? 1 : 0;
            differed += verdict.outcome() == Verdict.Outcome.DIFFERED ? 1 : 0;
            nothingToCheck += verdict.outcome() == Verdict.Outcome.NOTHING_TO_CHECK ? 1 : 0;
            if (verdict.why() != null) {
                unchecked.merge(verdict.why(), 1L, Long::sum);
            }
        }

        /** The commonest first. */
        Map<String, Long> reasons() {
            Map<String, Long> reasons = new LinkedHashMap<>();
            unchecked.entrySet().stream()
                    .sorted(Map.Entry.<Verdict.Why, Long>comparingByValue().reversed())
                    .forEach(reason -> reasons.put(reason.getKey().text(), reason.getValue()));
            return reasons;
        }

        /** No rule checks what was lost, left out, excused or refused. */
        private long thatRulesWouldAdd() {
            return seen
                    - checked
                    - unchecked.getOrDefault(Verdict.Why.AFTER_GAP, 0L)
                    - unchecked.getOrDefault(Verdict.Why.NOT_SENT, 0L)
                    - unchecked.getOrDefault(Verdict.Why.GAME_CHANGE, 0L)
                    - unchecked.getOrDefault(Verdict.Why.REFUSED, 0L);
        }
    }

    final Counts all = new Counts();
    private final Map<String, Counts> byEffect = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    void add(Verdict verdict) {
        all.add(verdict);
        if (verdict.effect() != null) {
            byEffect.computeIfAbsent(verdict.effect(), effect -> new Counts()).add(verdict);
        }
    }

    List<Audit.Coverage> effects() {
        Comparator<Counts> leastToGain = Comparator.comparingLong(Counts::thatRulesWouldAdd)
                .thenComparingLong(counts -> counts.differed)
                .thenComparingLong(counts -> counts.seen);
        return byEffect.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(leastToGain.reversed()))
                .map(effect -> row(effect.getKey(), effect.getValue()))
                .toList();
    }

    private static Audit.Coverage row(String effect, Counts counts) {
        String why = counts.reasons().keySet().stream().findFirst().orElse(null);
        return new Audit.Coverage(effect, counts.seen, counts.checked, counts.differed, why);
    }
}
