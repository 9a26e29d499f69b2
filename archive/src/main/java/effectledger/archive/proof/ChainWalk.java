package effectledger.archive.proof;

import effectledger.archive.manifest.Head;
import effectledger.archive.manifest.PartFiles;
import effectledger.archive.manifest.StoredPart;
import effectledger.archive.objects.DamagedArchive;
import effectledger.engine.Chain;
import effectledger.schemas.ManifestPart;
import java.security.PublicKey;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Goes through the manifest's parts as they lie, past any damage, and holds them to each other, the keys and the checkpoints. */
final class ChainWalk {
    /** Is told of each part that can be read. */
    interface Visitor {
        /** It is trusted unless keys were given, none of them signed it, and it is not from before the first key. */
        void visit(ManifestPart part, boolean trusted);
    }

    private final PartFiles files;
    private final List<PublicKey> keys;
    private final Set<ManifestCheckpoint> unmet;
    private final boolean checkpointGiven;
    private final Faults faults;

    private Head head = Head.EMPTY;
    private long position;
    private boolean broken;
    private boolean anySigned;
    private long untrusted;
    private long unsigned;
    private long firstUntrusted;
    private long partsBeforeKey;

    ChainWalk(PartFiles files, List<ManifestCheckpoint> checkpoints, List<PublicKey> keys, Faults faults) {
        this.files = files;
        this.keys = keys;
        this.unmet = new LinkedHashSet<>(checkpoints);
        this.checkpointGiven = !checkpoints.isEmpty();
        this.faults = faults;
        meetCheckpoints();
    }

    /** Goes on to the part that is the last one now. */
    void advance(Visitor visitor) {
        for (long last = files.last(position); position < last; ) {
            position++;
            try {
                files.read(position).ifPresentOrElse(stored -> take(stored, visitor), () -> skipGap(last));
            } catch (DamagedArchive e) {
                breaks(String.valueOf(e.getMessage()));
            }
        }
    }

    /** Goes through the parts up to one once more, with no checks. */
    void again(long last, Consumer<ManifestPart> visitor) {
        for (long number = 1; number <= last; number++) {
            Optional<StoredPart> stored;
            try {
                stored = files.read(number);
            } catch (DamagedArchive alreadyTold) {
                continue;
            }
            if (stored.isPresent()) {
                visitor.accept(stored.get().part());
            } else {
                number = files.next(number).orElse(last + 1) - 1;
            }
        }
    }

    /** Tells what only the end of the walk shows. */
    void finish() {
        for (ManifestCheckpoint checkpoint : unmet) {
            String message = checkpoint.parts() > position
                    ? "The checkpoint is of %d parts, and the manifest has only %d. It was cut short, or this is another archive."
                            .formatted(checkpoint.parts(), position)
                    : "Part %d is not the one in the checkpoint. The manifest was written again, or this is another archive."
                            .formatted(checkpoint.parts());
            faults.add(ArchiveFault.of("checkpoint", message));
        }
        if (untrusted > 0) {
            faults.add(ArchiveFault.of(
                    "signature",
                    "The key did not sign %d of the manifest's %d parts, the first being part %d. Unsigned: %d. Signed otherwise: %d."
                            .formatted(untrusted, position, firstUntrusted, unsigned, untrusted - unsigned)));
        }
    }

    Head head() {
        return head;
    }

    long partsBeforeKey() {
        return partsBeforeKey;
    }

    /** Whether entries may have been lost, with the matches that they listed. */
    boolean mayLackEntries() {
        return broken || !unmet.isEmpty();
    }

    String checkpointOutcome() {
        if (!checkpointGiven) {
            return "none";
        }
        return mayLackEntries() ? "fails" : "holds";
    }

    String signatureOutcome() {
        if (keys.isEmpty() || position == 0) {
            return anySigned ? "unchecked" : "none";
        }
        return untrusted == 0 && !(broken && partsBeforeKey > 0) ? "valid" : "invalid";
    }

    private void take(StoredPart stored, Visitor visitor) {
        if (head.number() == position - 1 && !stored.part().getPrevious().equals(head.hash())) {
            breaks("Part %d of the manifest does not follow from the one before it: one of the two was changed."
                    .formatted(position));
        }
        head = stored.asHead();
        meetCheckpoints();
        anySigned |= stored.file().signed();
        if (position == 1 && !keys.isEmpty() && !stored.file().signed()) {
            partsBeforeKey = unsignedStart();
        }
        boolean trusted = keys.isEmpty() || position <= partsBeforeKey || isSigned(stored);
        if (!trusted) {
            firstUntrusted = untrusted++ == 0 ? position : firstUntrusted;
            unsigned += stored.file().signed() ? 0 : 1;
        }
        visitor.visit(stored.part(), trusted);
    }

    private boolean isSigned(StoredPart stored) {
        return keys.stream().anyMatch(stored.file()::signedBy);
    }

    /**
     * How many unsigned parts come before the first signed one, which vouches for them through the chain; 0 unless a key given
     * signed it. No later unsigned part is excused so: the ledger signs on after whatever it finds, a forgery too.
     */
    private long unsignedStart() {
        try {
            return LongStream.iterate(1, number -> number + 1)
                    .mapToObj(files::read)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .filter(stored -> stored.file().signed())
                    .findFirst()
                    .filter(this::isSigned)
                    .map(first -> first.part().getNumber() - 1)
                    .orElse(0L);
        } catch (DamagedArchive toldWhenReached) {
            return 0;
        }
    }

    private void skipGap(long last) {
        long first = position;
        position = files.next(position).orElse(last + 1) - 1;
        breaks(
                first == position
                        ? "Part %d of the manifest is missing.".formatted(first)
                        : "Parts %d to %d of the manifest are missing.".formatted(first, position));
    }

    private void meetCheckpoints() {
        unmet.removeIf(checkpoint ->
                checkpoint.parts() == head.number() && checkpoint.hash().equals(Chain.hex(head.hash())));
    }

    private void breaks(String message) {
        broken = true;
        faults.add(ArchiveFault.of("manifest", message));
    }
}
