package effectledger.archive.proof;

import effectledger.archive.fights.FileChecks;
import effectledger.archive.objects.DamagedArchive;
import effectledger.archive.objects.ObjectStore;
import effectledger.engine.Chain;
import effectledger.replay.DamagedFight;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import java.util.Optional;
import java.util.function.Predicate;

/** Holds a match's files to its last entry. */
final class MatchFiles {
    private MatchFiles() {}

    /** @param vouchedFor false for an event that is not the one an earlier entry ended on */
    static Optional<ArchiveFault> check(ObjectStore objects, ArchivedMatch match, Predicate<Event> vouchedFor) {
        String id = match.getMatch();
        long seq = 0;
        Hash hash = Chain.ORIGIN;
        try {
            for (ArchivedFile file : match.getFiles()) {
                if (objects.size(file.getName()).isEmpty()) {
                    return Optional.of(ArchiveFault.missing(id, objects.describe(file.getName()) + " is not there."));
                }
                if (file.getFirstSeq() != seq + 1) {
                    break;
                }
                FileChecks.check(objects, id, file, hash, event -> {
                    if (!vouchedFor.test(event)) {
                        throw new DamagedFight("Event %d is not the one that was archived while the match was open."
                                .formatted(event.getSeq()));
                    }
                });
                seq = file.getLastSeq();
                hash = file.getLastHash();
            }
        } catch (DamagedFight | DamagedArchive e) {
            return Optional.of(ArchiveFault.changed(id, String.valueOf(e.getMessage())));
        }
        boolean whole = seq > 0 && seq == match.getLastSeq() && hash.equals(match.getLastHash());
        return whole
                ? Optional.empty()
                : Optional.of(ArchiveFault.missing(id, "The files in its entry do not lead to its last hash."));
    }
}
