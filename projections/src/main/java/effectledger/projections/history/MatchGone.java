package effectledger.projections.history;

import effectledger.schemas.AbsentMatch;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The manifest knows the match, and history cannot show it: it was deleted, or its file cannot be read. */
public final class MatchGone extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean deleted;

    MatchGone(String match, AbsentMatch absence) {
        super(describe(match, absence), null, false, false);
        deleted = absence.getDeleted();
    }

    /** If not, its file is missing or damaged. */
    public boolean isDeleted() {
        return deleted;
    }

    private static String describe(String match, AbsentMatch absence) {
        return absence.getDeleted()
                ? "The match \"%s\" was deleted at %s: %s"
                        .formatted(
                                match,
                                Instant.ofEpochMilli(absence.getAt()).truncatedTo(ChronoUnit.SECONDS),
                                absence.getReason())
                : "The match \"%s\" is in the archive, and history has not been able to read it: %s"
                        .formatted(match, absence.getReason());
    }
}
