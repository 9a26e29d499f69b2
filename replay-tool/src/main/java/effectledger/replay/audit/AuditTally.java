package effectledger.replay.audit;

import java.util.ArrayList;
import java.util.List;

/** The sums of an audit, to which each match adds. */
final class AuditTally {
    final CoverageTally coverage = new CoverageTally();
    final ConductTally conduct = new ConductTally();

    private final List<Audit.Finding> findings = new ArrayList<>();
    private long findingTotal;
    private long matches;

    void addMatch() {
        matches++;
    }

    void add(Audit.Finding finding) {
        conduct.add(finding);
        if (++findingTotal <= Audit.MOST_FINDINGS) {
            findings.add(finding);
        }
    }

    Audit result() {
        CoverageTally.Counts all = coverage.all;
        return new Audit(
                matches,
                all.seen,
                all.checked,
                all.nothingToCheck,
                all.reasons(),
                findingTotal,
                List.copyOf(findings),
                coverage.effects(),
                conduct.players());
    }
}
