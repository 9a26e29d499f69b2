package effectledger.archive.restoring;

import effectledger.archive.Archive;
import effectledger.archive.manifest.Head;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.ManifestFold;
import effectledger.archive.objects.DamagedArchive;
import effectledger.engine.Chain;
import effectledger.engine.Rulebook;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.reading.LedgerArchive;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.replay.DamagedFight;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ArchivedRules;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.Rules;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An archive as of its manifest's head, with every event that it gives checked against the chain and the manifest. */
public final class ArchiveForRebuild implements LedgerArchive {
    private static final Logger LOG = LoggerFactory.getLogger(ArchiveForRebuild.class);

    private final Archive archive;
    private final Head head;
    private final ManifestFold fold;

    /** Reads the manifest through, or throws {@link BadSetup} if a later version has written to it. */
    public ArchiveForRebuild(Archive archive) {
        this.archive = archive;
        head = archive.manifest().head();
        if (head.featureLevel() > FeatureLevel.LATEST.number()) {
            throw new BadSetup(
                    "The archive is at feature level %d, and this version goes up to %d. Run a later version."
                            .formatted(head.featureLevel(), FeatureLevel.LATEST.number()));
        }
        fold = ManifestFold.of(archive.manifest());
    }

    @Override
    public Optional<String> ledger() {
        return head.number() == 0 ? Optional.empty() : Optional.of(head.ledger());
    }

    @Override
    public long eventsReached() {
        return head.eventsReached();
    }

    @Override
    public Stream<ArchivedMatch> matches() {
        return fold.matches().map(ManifestEntry::getMatch).filter(Objects::nonNull);
    }

    @Override
    public void read(ArchivedMatch match, Consumer<Event> reader) {
        Links links = new Links();
        try (Stream<Event> events = archive.fight(match).events(1)) {
            events.forEachOrdered(event -> {
                links.follow(event);
                reader.accept(event);
            });
        } catch (DamagedFight e) {
            throw new DamagedMatch(String.valueOf(e.getMessage()));
        }
        if (!links.last.equals(match.getLastHash())) {
            throw new DamagedMatch("Its last hash is not the one in the manifest.");
        }
    }

    @Override
    public Stream<Rules> rules() {
        List<ArchivedRules> published = archive.manifest()
                .between(0, fold.position())
                .flatMap(part -> part.getEntries().stream())
                .map(ManifestEntry::getRules)
                .filter(Objects::nonNull)
                .toList();
        Set<String> hashes = new HashSet<>(Set.of(Rulebook.EMPTY.hash()));
        published.forEach(version -> hashes.add(version.getHash()));
        // A match's own file has its rules, should the cluster have gone before their publication was entered.
        List<ArchivedMatch> withLaterRules = matches()
                .filter(match -> !match.getFiles().isEmpty() && hashes.add(match.getRulesHash()))
                .toList();
        return Stream.concat(
                published.stream().flatMap(version -> read(version).stream()),
                withLaterRules.stream().map(match -> archive.fight(match).rules()));
    }

    /** From its own file, or else from a match's. Empty if both are lacking, and so no archived match needs it. */
    private Optional<Rules> read(ArchivedRules version) {
        try {
            return Optional.of(archive.rules(version));
        } catch (DamagedArchive e) {
            LOG.warn("{} Those rules come back only if an archived match has them.", e.getMessage());
            return matches()
                    .filter(match ->
                            !match.getFiles().isEmpty() && match.getRulesHash().equals(version.getHash()))
                    .findFirst()
                    .map(match -> archive.fight(match).rules());
        }
    }

    @Override
    public void takeOver(String ledger, List<ArchivedMatch> changed) {
        if (archive.manifest().head().number() != fold.position()) {
            throw new BadSetup("The archive has grown during the rebuild, so the ledger that wrote it is still running."
                    + " Stop that one, and run the rebuild again.");
        }
        archive.manifest().writeAs(ledger, FeatureLevel.LATEST.number(), time -> 0);
        archive.manifest()
                .takeOver(changed.stream()
                        .map(match -> match.getCutShort()
                                ? ManifestEntries.cutShort(match)
                                : ManifestEntries.archived(match, match))
                        .toList());
    }

    private static final class Links {
        private Hash last = Chain.ORIGIN;

        void follow(Event event) {
            last = Chain.link(last, event);
            if (!last.equals(event.getHash())) {
                throw new DamagedMatch("Its chain breaks at event " + event.getSeq() + ".");
            }
        }
    }
}
