package effectledger.archive.archiving;

import effectledger.archive.Archive;
import effectledger.archive.manifest.Head;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.projections.history.ArchivingState;
import effectledger.projections.history.MatchArchive;
import effectledger.replay.Fight;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.Rules;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The archive as history sees it. All partitions of an instance share one look at the manifest each second. */
public final class FollowedArchive implements MatchArchive {
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Archive archive;
    private final String ledger;
    private final AtomicLong newest = new AtomicLong();
    private long lookedAtNanos = System.nanoTime() - LOOK_EVERY.toNanos();

    /** @param ledger what this ledger's parts call it; a manifest that another has taken is not followed */
    public FollowedArchive(Archive archive, String ledger) {
        this.archive = archive;
        this.ledger = ledger;
    }

    /** Returns once this instance's history has applied a part, or throws {@link Unavailable}. */
    public void awaitApplied(ArchivingState history, long part) {
        saw(part);
        if (!history.awaitApplied(part, PATIENCE)) {
            throw new Unavailable("History has yet to apply the archive's manifest as far as part " + part + ".");
        }
    }

    /** Spares history the wait for its next look. */
    void saw(long part) {
        newest.accumulateAndGet(part, Math::max);
    }

    @Override
    public synchronized long newestPart() {
        long now = System.nanoTime();
        if (now - lookedAtNanos >= LOOK_EVERY.toNanos()) {
            look();
            lookedAtNanos = now;
        }
        return newest.get();
    }

    /** The newest part, as the store has it now. */
    long look() {
        Head head = archive.manifest().head();
        if (!head.ledger().isEmpty() && !head.ledger().equals(ledger)) {
            throw new BadSetup("The archive belongs to another ledger. Give this one an archive.url of its own,"
                    + " or take the archive over with `ledger rebuild`.");
        }
        saw(head.number());
        return head.number();
    }

    @Override
    public Stream<Part> partsAfter(long number) {
        return archive.manifest()
                .storedBetween(number, newest.get())
                .map(stored -> new Part(stored.part(), stored.hash()));
    }

    @Override
    public Optional<Hash> hashOf(long part) {
        return archive.manifest().hashOf(part);
    }

    @Override
    public boolean hasEntryAfter(long part, String match) {
        return archive.manifest()
                .after(part)
                .flatMap(later -> later.getEntries().stream())
                .map(ManifestEntry::getMatch)
                .anyMatch(entry -> entry != null && entry.getMatch().equals(match));
    }

    @Override
    public Reader read(ArchivedMatch match) {
        return new FightReader(archive.fight(match));
    }

    private record FightReader(Fight fight) implements Reader {
        @Override
        public Rules rules() {
            return fight.rules();
        }

        @Override
        public Stream<Event> events(long fromSeq) {
            return fight.events(fromSeq);
        }

        @Override
        public Optional<Checkpoint> checkpointBeforeSeq(long seq) {
            return fight.checkpointBeforeSeq(seq);
        }

        @Override
        public Optional<Checkpoint> checkpointBeforeTime(long tMicros) {
            return fight.checkpointBeforeTime(tMicros);
        }
    }
}
