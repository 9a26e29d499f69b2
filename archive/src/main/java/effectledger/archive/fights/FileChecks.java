package effectledger.archive.fights;

import effectledger.archive.objects.ObjectStore;
import effectledger.engine.Chain;
import effectledger.engine.Rulebook;
import effectledger.formats.source.Wording;
import effectledger.replay.DamagedFight;
import effectledger.replay.file.FightBytes;
import effectledger.replay.file.FileScan;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.security.MessageDigest;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Consumer;

/** Holds a file to what the manifest says of it. It follows the chain, and runs no command again. */
public final class FileChecks {
    private static final int READ_BYTES = 1 << 20;

    private FileChecks() {}

    /**
     * Reads a file of the store through.
     *
     * @param previous the hash of the event before its first
     * @throws DamagedFight if it is not the file described, or its events do not lead to its last hash
     */
    public static void check(
            ObjectStore objects, String match, ArchivedFile file, Hash previous, Consumer<Event> each) {
        FightBytes bytes = StoredBytes.forScanning(objects, file);
        checkBytes(objects, file, bytes);
        checkEvents(bytes, match, file, previous, each);
    }

    /** The match that a file of the store holds, if it is a fight's at all. */
    public static Optional<String> matchIn(ObjectStore objects, String name) {
        ArchivedFile file = new ArchivedFile(name, objects.size(name).orElse(0), Chain.ORIGIN, 1L, 1L, Chain.ORIGIN);
        try (FileScan scan = new FileScan(StoredBytes.forScanning(objects, file), 1)) {
            return Optional.of(scan.opening().getMatch());
        } catch (DamagedFight e) {
            return Optional.empty();
        }
    }

    static void checkBytes(ObjectStore objects, ArchivedFile file, FightBytes bytes) {
        long size = objects.size(file.getName()).orElse(0);
        if (size != file.getSize()) {
            throw new DamagedFight(
                    "%s has %d bytes, and was archived with %d.".formatted(bytes.name(), size, file.getSize()));
        }
        if (!sha256(bytes).equals(file.getSha256())) {
            throw new DamagedFight(bytes.name() + " has other bytes than were archived.");
        }
    }

    static void checkEvents(FightBytes bytes, String match, ArchivedFile file, Hash previous, Consumer<Event> each) {
        try (FileScan scan = new FileScan(bytes, file.getFirstSeq())) {
            long seq = file.getFirstSeq() - 1;
            Hash hash = previous;
            for (Iterator<Event> events = scan.events().iterator(); events.hasNext(); ) {
                Event event = events.next();
                hash = Chain.link(hash, event);
                if (event.getSeq() != ++seq || !event.getMatch().equals(match) || !hash.equals(event.getHash())) {
                    throw new DamagedFight("The chain of %s breaks at event %d.".formatted(Wording.quote(match), seq));
                }
                if (seq == 1) {
                    checkRules(scan.opening().getRules(), event, bytes);
                }
                each.accept(event);
                scan.checkpoint();
            }
            if (seq != file.getLastSeq() || !hash.equals(file.getLastHash())) {
                throw new DamagedFight(bytes.name() + " does not end on the hash that the manifest has for it.");
            }
            scan.checkWhole();
        }
    }

    static Hash sha256(FightBytes bytes) {
        MessageDigest sha256 = Chain.sha256();
        try (FightBytes.Reader reader = bytes.open()) {
            for (long at = 0; at < bytes.size(); at += READ_BYTES) {
                sha256.update(reader.read(at, (int) Math.min(READ_BYTES, bytes.size() - at)));
            }
        }
        return new Hash(sha256.digest());
    }

    private static void checkRules(Rules rules, Event first, FightBytes bytes) {
        Terms terms = first.getTerms();
        if (terms == null || !terms.getRulesHash().equals(Rulebook.hashOf(rules))) {
            throw new DamagedFight(bytes.name() + " holds other rules than its match started with.");
        }
    }
}
