package effectledger.replay.verify;

import effectledger.engine.Plugins;
import effectledger.replay.BadQuestion;
import effectledger.replay.Budget;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.file.FightBytes;
import effectledger.replay.file.FightFile;
import effectledger.replay.file.FileScan;
import effectledger.schemas.Event;
import effectledger.schemas.FightOpening;
import effectledger.schemas.FightSignature;
import effectledger.schemas.Hash;
import effectledger.schemas.Rules;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks one record: its chain, its rules, that its commands give its events, and its checkpoints. It reads the events
 * once and holds only the match's state.
 *
 * <p>Anyone can forge a record that passes all of that, by changing a command and running it. Only a hash kept elsewhere
 * or a signature rules that out.
 */
public final class Verification {
    private final Plugins plugins;
    private final List<DerivedCopy> copies = new ArrayList<>();
    private @Nullable Hash expectedHash;
    private @Nullable PublicKey key;
    private long leastEvents;
    private Budget budget = Budget.UNLIMITED;

    public Verification(Plugins plugins) {
        this.plugins = plugins;
    }

    /** The record must end on this hash, given in hex. */
    public Verification expectHash(@Nullable String hex) {
        expectedHash = hex == null ? null : new Hash(HexFormat.of().parseHex(wholeHash(hex)));
        return this;
    }

    /** The record must end on this hash, unless the asker has given one of their own. */
    public Verification orElseExpectHash(Hash hash) {
        expectedHash = Objects.requireNonNullElse(expectedHash, hash);
        return this;
    }

    /** An expected hash as it was typed, without the space around it. */
    public static String wholeHash(String hex) {
        if (!hex.strip().matches("\\p{XDigit}{64}")) {
            throw new BadQuestion("The expected hash must be a whole SHA-256: 64 hexadecimal digits.");
        }
        return hex.strip();
    }

    /** The record must carry this key's signature. Only a file can. */
    public Verification signedBy(@Nullable PublicKey signer) {
        key = signer;
        return this;
    }

    /** The record must hold this many events: as many as anything derived from it had seen before it was read. */
    public Verification atLeast(long events) {
        leastEvents = events;
        return this;
    }

    /** Reading the events and running their commands is charged to this. */
    public Verification within(Budget allowed) {
        budget = allowed;
        return this;
    }

    public Budget budget() {
        return budget;
    }

    public Verification against(DerivedCopy copy) {
        copies.add(copy);
        return this;
    }

    /**
     * Verifies a fight file as it lies. One that is cut off or damaged gets a verdict, on as much as can be read.
     *
     * @throws DamagedFight if not even its rules can be read
     */
    public Verdict of(Path file) {
        return of(FightBytes.of(file));
    }

    /** As {@link #of(Path)}, wherever the file lies. */
    public Verdict of(FightBytes file) {
        try (FileScan scan = new FileScan(file, 1)) {
            FightOpening opening = scan.opening();
            against(new CheckpointCopy(Fault.CHECKPOINT, seq -> Optional.ofNullable(scan.checkpoint())));
            return verify(
                    opening.getMatch(), opening.getRules(), seq -> seq == 1 ? scan.events() : rescan(file, seq), scan);
        }
    }

    public Verdict of(Fight fight) {
        if (fight instanceof FightFile file) {
            return of(file.bytes().asTheyAreNow());
        }
        return against(CheckpointCopy.of(Fault.CHECKPOINT, fight)).of(fight.match(), fight.rules(), fight::events);
    }

    /**
     * Verifies events that come with no checkpoints, such as those of a topic.
     *
     * @param eventsFrom the events from a place on; asked for 1, and again only to look past a long run of timers
     */
    public Verdict of(String match, Rules rules, LongFunction<Stream<Event>> eventsFrom) {
        return verify(match, rules, eventsFrom, null);
    }

    private Verdict verify(String match, Rules rules, LongFunction<Stream<Event>> eventsFrom, @Nullable FileScan file) {
        try (RecordedEvents recorded = new RecordedEvents(seq -> budget.meter(eventsFrom.apply(seq)), expectedHash)) {
            VerificationPass pass = new VerificationPass(recorded, copies, budget);
            Judgement judgement = new Judgement(recorded, pass);
            try {
                pass.run(match, rules, plugins);
                FightSignature signature = file == null ? null : file.closing().getSignature();
                if (file != null) {
                    judgement.checkCount(file.closing().getLastSeq());
                }
                judgement.checkAtLeast(leastEvents);
                judgement.checkSignature(signature, key);
                if (expectedHash != null) {
                    judgement.checkHash(expectedHash);
                }
                if (file != null && judgement.verdict(match).faults().isEmpty()) {
                    file.checkWhole();
                }
            } catch (DamagedFight e) {
                judgement.damaged(Objects.toString(e.getMessage()));
            }
            return judgement.verdict(match);
        } finally {
            copies.forEach(DerivedCopy::close);
        }
    }

    private static Stream<Event> rescan(FightBytes file, long fromSeq) {
        FileScan scan = new FileScan(file, 1);
        return scan.events().skip(fromSeq - 1).onClose(scan::close);
    }
}
