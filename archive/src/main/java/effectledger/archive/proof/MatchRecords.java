package effectledger.archive.proof;

import effectledger.archive.manifest.MatchTable;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import effectledger.schemas.ManifestAction;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What the manifest has said of each match so far, in at most 80 bytes a match, and as much again for each part of one. A later
 * entry may add events to an open match, or delete it. Anything else would rewrite a match while the manifest only grew.
 */
final class MatchRecords {
    private enum Stage {
        UNKNOWN,
        OPEN,
        FINISHED,
        DELETED
    }

    private static final Stage[] STAGES = Stage.values();

    /** The last entry's part and stage, and 128 bits of its hash. */
    private final MatchTable latest = new MatchTable(3);

    /** For each event at which an open match was archived: the one before, and its hash. Under 0 is the newest. */
    private final MatchTable anchors = new MatchTable(3);

    private long matches;

    /** Takes a match's next entry, and says what is wrong with it. */
    @SuppressWarnings("EnumOrdinal") // It never leaves this table.
    Optional<String> note(long part, ManifestAction action, ArchivedMatch match) {
        String id = match.getMatch();
        Stage before = stage(id);
        matches += before == Stage.UNKNOWN ? 1 : 0;
        Optional<String> fault =
                action == ManifestAction.deleted ? Optional.empty() : contradiction(part, before, match);
        Stage stage = stageAfter(before, action, match);
        latest.put(id, row(part * STAGES.length + stage.ordinal(), match.getLastHash()));
        long newestAnchor = newestAnchor(id);
        if (stage == Stage.OPEN && match.getLastSeq() > newestAnchor) {
            anchors.put(match.getLastSeq() + " " + id, row(newestAnchor, match.getLastHash()));
            anchors.put("0 " + id, match.getLastSeq(), 0, 0);
        }
        return fault;
    }

    long matches() {
        return matches;
    }

    boolean has(String match) {
        return stage(match) != Stage.UNKNOWN;
    }

    boolean isLastIn(long part, String match) {
        return latest.get(match)[0] / STAGES.length == part;
    }

    /** Whether it has another last hash for a match than this, and no deletion. */
    boolean differsFrom(ArchivedMatch match) {
        return stage(match.getMatch()) != Stage.DELETED && !holds(latest.get(match.getMatch()), match.getLastHash());
    }

    /** A test of each of a match's events, that it is the one which earlier entries vouched for. Any thread may use it. */
    Predicate<Event> anchorsOf(String match) {
        Map<Long, long[]> bySeq = new HashMap<>();
        for (long seq = newestAnchor(match); seq > 0; ) {
            long[] anchor = anchors.get(seq + " " + match);
            bySeq.put(seq, anchor);
            seq = anchor[0];
        }
        return event -> {
            long[] anchor = bySeq.isEmpty() ? null : bySeq.get(event.getSeq());
            return anchor == null || holds(anchor, event.getHash());
        };
    }

    private Optional<String> contradiction(long part, Stage before, ArchivedMatch match) {
        String what =
                switch (before) {
                    case UNKNOWN -> null;
                    case OPEN ->
                        match.getLastSeq() <= newestAnchor(match.getMatch()) && differsFrom(match)
                                ? "takes back events"
                                : null;
                    case FINISHED -> differsFrom(match) ? "gives it another last hash than it was archived with" : null;
                    case DELETED -> "lists it again after its deletion";
                };
        return Optional.ofNullable(what).map(words -> "Part %d of the manifest %s.".formatted(part, words));
    }

    private static Stage stageAfter(Stage before, ManifestAction action, ArchivedMatch match) {
        if (action == ManifestAction.deleted) {
            return Stage.DELETED;
        }
        return before == Stage.FINISHED || match.getEnded() || match.getCutShort() ? Stage.FINISHED : Stage.OPEN;
    }

    private Stage stage(String match) {
        return STAGES[(int) (latest.get(match)[0] % STAGES.length)];
    }

    private long newestAnchor(String match) {
        return anchors.get("0 " + match)[0];
    }

    private static long[] row(long first, Hash hash) {
        ByteBuffer bytes = ByteBuffer.wrap(hash.bytes());
        return new long[] {first, bytes.getLong(), bytes.getLong()};
    }

    private static boolean holds(long[] row, Hash hash) {
        return Arrays.equals(row, row(row[0], hash));
    }
}
