package effectledger.archive.proof;

import static java.util.Objects.requireNonNull;

import effectledger.archive.Archive;
import effectledger.archive.fights.FightUpload;
import effectledger.archive.fights.FileChecks;
import effectledger.archive.manifest.Head;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.MatchTable;
import effectledger.archive.manifest.PartFiles;
import effectledger.archive.objects.DamagedArchive;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ArchivedRules;
import effectledger.schemas.Event;
import effectledger.schemas.ManifestAction;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.ManifestPart;
import java.security.PublicKey;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Verifies a whole archive, which may be in use. It reads the manifest twice: for its chain and each match's last entry,
 * and then to read those entries' files through. It believes nothing that this process has cached. Use it once.
 */
public final class ArchiveVerification {
    private static final int READERS = 4;
    private static final int MOST_WAITING = 64;

    private final Archive archive;
    private final Faults faults = new Faults();
    private final MatchRecords records = new MatchRecords();
    private final ChainWalk chain;
    private final OptionalLong newestCheckpoint;
    private final Queue<CompletableFuture<Optional<ArchiveFault>>> checks = new ArrayDeque<>();

    /** The matches whose fault is only that the store differs from their entry, which a newer entry may explain. */
    private final Set<String> doubted = new HashSet<>();

    private Supplier<Stream<ArchivedMatch>> witness = Stream::empty;
    private Runnable atEachStep = () -> {};
    private long intact;
    private long deleted;
    private long deletedSinceCheckpoint;

    /** @param keys each part must be signed by one of them, unless there are none */
    public ArchiveVerification(Archive archive, List<ManifestCheckpoint> checkpoints, List<PublicKey> keys) {
        this.archive = archive;
        this.chain = new ChainWalk(new PartFiles(archive.objects()), checkpoints, keys, faults);
        this.newestCheckpoint =
                checkpoints.stream().mapToLong(ManifestCheckpoint::parts).max();
    }

    /** Finished matches that were seen in the manifest earlier. They give names to what a rewritten one lacks. */
    public ArchiveVerification remembering(Supplier<Stream<ArchivedMatch>> matches) {
        witness = matches;
        return this;
    }

    /** Is run for each part and each match, and may throw to give up. */
    public ArchiveVerification atEachStep(Runnable step) {
        atEachStep = step;
        return this;
    }

    public ArchiveVerdict run() {
        chain.advance(this::note);
        Head head = chain.head();
        long matches = records.matches();
        checkFiles(head.number());
        try (Stream<ArchivedMatch> remembered = witness.get()) {
            remembered.forEachOrdered(this::compare);
        }
        settleDoubts();
        if (chain.mayLackEntries()) {
            findUnlisted();
        }
        chain.finish();
        return new ArchiveVerdict(
                faults.count() == 0,
                ManifestCheckpoint.of(head),
                chain.checkpointOutcome(),
                chain.signatureOutcome(),
                chain.partsBeforeKey(),
                matches,
                intact,
                deleted,
                newestCheckpoint.isPresent() ? deletedSinceCheckpoint : null,
                faults.count(),
                faults.listed());
    }

    private void note(ManifestPart part, boolean trusted) {
        atEachStep.run();
        for (ManifestEntry entry : part.getEntries()) {
            ArchivedMatch match = entry.getMatch();
            if (match == null) {
                continue;
            }
            records.note(part.getNumber(), entry.getAction(), match)
                    .ifPresent(why -> convict(ArchiveFault.changed(match.getMatch(), why)));
            if (!trusted && entry.getAction() == ManifestAction.deleted) {
                convict(ArchiveFault.missing(
                        match.getMatch(),
                        "Part %d records its deletion, and the key did not sign that part."
                                .formatted(part.getNumber())));
            }
        }
    }

    private void checkFiles(long lastPart) {
        ExecutorService readers = Executors.newFixedThreadPool(READERS);
        try {
            chain.again(lastPart, part -> part.getEntries().forEach(entry -> check(part.getNumber(), entry, readers)));
            awaitChecks(0);
        } finally {
            readers.shutdownNow();
        }
    }

    private void check(long part, ManifestEntry entry, Executor readers) {
        atEachStep.run();
        ArchivedRules rules = entry.getRules();
        if (rules != null) {
            checkRules(rules);
        }
        ArchivedMatch match = entry.getMatch();
        if (match == null || !records.isLastIn(part, match.getMatch()) || faults.has(match.getMatch())) {
            return;
        }
        if (entry.getAction() == ManifestAction.deleted) {
            deleted++;
            deletedSinceCheckpoint += part > newestCheckpoint.orElse(0) ? 1 : 0;
            return;
        }
        Predicate<Event> anchors = records.anchorsOf(match.getMatch());
        checks.add(CompletableFuture.supplyAsync(() -> MatchFiles.check(archive.objects(), match, anchors), readers));
        awaitChecks(MOST_WAITING);
    }

    private void awaitChecks(int left) {
        while (checks.size() > left) {
            try {
                checks.remove().join().ifPresentOrElse(this::doubt, () -> intact++);
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        }
    }

    private void checkRules(ArchivedRules rules) {
        try {
            archive.rules(rules);
        } catch (DamagedArchive e) {
            faults.add(ArchiveFault.of("rules", String.valueOf(e.getMessage())));
        }
    }

    private void compare(ArchivedMatch remembered) {
        String match = remembered.getMatch();
        if (!records.has(match)) {
            doubt(ArchiveFault.missing(match, "The server saw it in the manifest, which no longer lists it."));
        } else if (records.differsFrom(remembered)) {
            doubt(ArchiveFault.changed(match, "The manifest has another last hash for it than the server saw there."));
        }
    }

    /** While this ran, the ledger may have replaced or deleted a file, on record. */
    private void settleDoubts() {
        Map<String, Long> partOf = new HashMap<>();
        Map<String, ManifestEntry> newer = new LinkedHashMap<>();
        do {
            newer.clear();
            chain.advance((part, trusted) -> {
                note(part, trusted);
                for (ManifestEntry entry : part.getEntries()) {
                    ArchivedMatch match = entry.getMatch();
                    if (match != null && doubted.contains(match.getMatch())) {
                        newer.put(match.getMatch(), entry);
                        partOf.put(match.getMatch(), part.getNumber());
                    }
                }
            });
            newer.forEach((match, entry) -> {
                if (doubted.remove(match)) {
                    faults.withdraw(match);
                    check(partOf.getOrDefault(match, 0L), entry, Runnable::run);
                }
            });
            awaitChecks(0);
        } while (!newer.isEmpty());
    }

    /** Names the matches whose entries are gone, as far as their files are not. */
    private void findUnlisted() {
        MatchTable named = new MatchTable(1);
        chain.again(chain.head().number(), part -> part.getEntries().stream()
                .flatMap(entry -> ManifestEntries.files(entry).stream())
                .forEach(file -> named.put(file, 1)));
        archive.objects()
                .list(FightUpload.FOLDER, "")
                .filter(file -> named.get(file)[0] == 0)
                .forEachOrdered(file -> {
                    atEachStep.run();
                    FileChecks.matchIn(archive.objects(), file)
                            .filter(match -> !records.has(match))
                            .ifPresent(match -> faults.add(new ArchiveFault(
                                    "unlisted",
                                    match,
                                    "The manifest has no entry for it, and "
                                            + archive.objects().describe(file) + " holds it.")));
                });
    }

    private void doubt(ArchiveFault fault) {
        String match = requireNonNull(fault.match());
        if (!faults.has(match) && doubted.size() < ArchiveVerdict.MOST_FAULTS) {
            doubted.add(match);
        }
        faults.add(fault);
    }

    private void convict(ArchiveFault fault) {
        doubted.remove(fault.match());
        faults.add(fault);
    }
}
