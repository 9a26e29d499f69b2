package effectledger.archive.manifest;

import effectledger.archive.objects.DamagedArchive;
import effectledger.archive.objects.ObjectStore;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Hash;
import effectledger.schemas.ManifestAction;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.ManifestPart;
import java.security.PrivateKey;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The archive's log: numbered parts, each holding the hash of the one before. A part is written only if its number is
 * free, so writers that race, or that should be dead, cannot fork the chain. Thread-safe.
 *
 * <p>A method throws {@link DamagedArchive} if a part that it needs is missing or does not fit.
 */
public final class Manifest {
    private record Author(String ledger, int featureLevel, LongUnaryOperator offsetsAt) {}

    private final PartFiles files;
    private final @Nullable PrivateKey key;
    private volatile Head known = Head.EMPTY;
    private volatile @Nullable Author author;

    public Manifest(ObjectStore objects, @Nullable PrivateKey key) {
        this.files = new PartFiles(objects);
        this.key = key;
    }

    /**
     * From now on, parts name this ledger, and appending to another's manifest is a {@link BadSetup}.
     *
     * @param offsetsAt the sum of the offsets that its events had reached by a time
     */
    public void writeAs(String ledger, int featureLevel, LongUnaryOperator offsetsAt) {
        author = new Author(ledger, featureLevel, offsetsAt);
    }

    /** The newest part in the store now. */
    public Head head() {
        Head before = known;
        long last = files.last(before.number());
        if (last < before.number()) {
            throw files.missing(before.number());
        }
        return last == before.number() ? before : learn(files.require(last).asHead());
    }

    /** The hash that the store has for a part now. Empty if it has no such part. */
    public Optional<Hash> hashOf(long number) {
        return number == 0 ? Optional.of(Head.EMPTY.hash()) : files.read(number).map(StoredPart::hash);
    }

    /** The parts from the one after {@code position} to today's head, read as they are asked for. */
    public Stream<ManifestPart> after(long position) {
        return between(position, head().number());
    }

    /** The parts after one position, up to and with another. */
    public Stream<ManifestPart> between(long position, long last) {
        return storedBetween(position, last).map(StoredPart::part);
    }

    /** The same, with their hashes. */
    public Stream<StoredPart> storedBetween(long position, long last) {
        return Stream.iterate(
                        successor(at(position), last),
                        Optional::isPresent,
                        stored -> successor(stored.orElseThrow().asHead(), last))
                .map(Optional::orElseThrow);
    }

    /** Enters facts that hold whatever came before them. */
    public Head append(List<ManifestEntry> entries) {
        return append(head().number(), new Unconditional(entries));
    }

    /**
     * Shows a proposal every entry after a position, and makes its entries the very next part.
     *
     * @return that part, or the last one that it saw if it then had nothing to enter
     */
    public Head append(long since, Proposal proposal) {
        return append(since, proposal, false);
    }

    /** Makes the manifest this ledger's, whoever wrote it so far. That ledger can append no more. */
    public Head takeOver(List<ManifestEntry> entries) {
        return append(head().number(), new Unconditional(entries), true);
    }

    private Head append(long since, Proposal proposal, boolean takingOver) {
        Head seen = at(since);
        while (true) {
            for (long last = head().number(); seen.number() < last; ) {
                StoredPart next = next(seen);
                next.part().getEntries().forEach(proposal::see);
                seen = next.asHead();
            }
            List<ManifestEntry> entries = proposal.entries();
            if (entries.isEmpty() && !takingOver) {
                return seen;
            }
            Author writer = authorAfter(seen, takingOver);
            ManifestPart part = new ManifestPart(
                    seen.number() + 1,
                    seen.hash(),
                    System.currentTimeMillis(),
                    writer.ledger(),
                    writer.featureLevel(),
                    entries,
                    takingOver ? 0 : Math.max(seen.eventsReached(), reachedWith(entries, writer)));
            Optional<StoredPart> written = files.create(part, key);
            if (written.isPresent()) {
                return learn(written.get().asHead());
            }
            if (head().number() == seen.number()) {
                throw new Unavailable(
                        "Another writer has begun " + files.describe(part.getNumber()) + " and not finished.");
            }
        }
    }

    private static long reachedWith(List<ManifestEntry> entries, Author writer) {
        return entries.stream()
                .filter(entry -> entry.getAction() == ManifestAction.archived)
                .flatMap(entry -> Stream.ofNullable(entry.getMatch()))
                .map(ArchivedMatch::getEndedAt)
                .max(Long::compare)
                .map(writer.offsetsAt()::applyAsLong)
                .orElse(0L);
    }

    private Author authorAfter(Head head, boolean takingOver) {
        Author ours = author;
        if (ours == null) {
            return new Author(head.ledger(), head.featureLevel(), time -> 0);
        }
        if (!takingOver && !head.ledger().isEmpty() && !head.ledger().equals(ours.ledger())) {
            throw new BadSetup("The archive belongs to another ledger, which wrote " + files.describe(head.number())
                    + ". Give this one an archive.url of its own, or take the archive over with `ledger rebuild`.");
        }
        return ours;
    }

    private Head at(long position) {
        Head last = known;
        if (position == last.number()) {
            return last;
        }
        return position == 0 ? Head.EMPTY : files.require(position).asHead();
    }

    private Optional<StoredPart> successor(Head head, long last) {
        return head.number() < last ? Optional.of(next(head)) : Optional.empty();
    }

    private StoredPart next(Head head) {
        StoredPart next = files.require(head.number() + 1);
        if (!next.part().getPrevious().equals(head.hash())) {
            throw new DamagedArchive("The chain of the archive's manifest breaks at "
                    + files.describe(head.number() + 1) + ". Run `ledger verify --all`.");
        }
        return next;
    }

    private synchronized Head learn(Head head) {
        if (head.number() > known.number()) {
            known = head;
        }
        return head;
    }
}
