package effectledger.cli.command.operate;

import effectledger.engine.Chain;
import effectledger.processor.rebuild.Rebuild;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code rebuild} prints, as JSON or as lines.
 *
 * @param uncounted how many deleted matches the players' totals no longer count
 */
record RebuildReport(
        String summary, boolean fromArchiveAlone, List<CutShort> cutShort, List<String> damaged, long uncounted) {
    /** Where the record of a match now stops: at the event {@code seq}, which has this hash. */
    record CutShort(String match, long seq, long commandSeq, String hash) {}

    static RebuildReport of(Rebuild.Result result) {
        return new RebuildReport(
                result.counts().summary(),
                result.fromArchiveAlone(),
                result.cutShort().stream()
                        .map(match -> new CutShort(
                                match.getMatch(),
                                match.getLastSeq(),
                                match.getCommandSeq(),
                                Chain.hex(match.getLastHash())))
                        .toList(),
                result.damaged(),
                result.uncounted());
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(summary));
        if (fromArchiveAlone) {
            lines.add(
                    "The archive was the only source. Any match that it had no part of is lost, and cannot be listed.");
        }
        if (!cutShort.isEmpty()) {
            lines.add("Cut short, and sealed where the archive ends: " + matches(cutShort.size()));
            cutShort.forEach(cut -> lines.add("  %s  after event %d (command %d)  %s"
                    .formatted(cut.match(), cut.seq(), cut.commandSeq(), cut.hash())));
        }
        if (!damaged.isEmpty()) {
            lines.add("Damaged in the archive, and only sealed: " + matches(damaged.size()));
            damaged.forEach(match -> lines.add("  " + match));
            lines.add(
                    "Once the ledger runs, it archives again those that Kafka has from their start, unless a player was erased from them. `ledger verify --all` names the rest.");
        }
        if (uncounted > 0) {
            lines.add("Deleted from the archive, and so no longer in the players' totals: " + matches(uncounted));
        }
        return lines;
    }

    private static String matches(long count) {
        return count + (count == 1 ? " match" : " matches");
    }
}
