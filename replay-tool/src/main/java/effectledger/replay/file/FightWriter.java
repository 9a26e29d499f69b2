package effectledger.replay.file;

import effectledger.engine.Chain;
import effectledger.engine.MatchState;
import effectledger.replay.BadQuestion;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.Folds;
import effectledger.schemas.Event;
import effectledger.schemas.FightEntry;
import effectledger.schemas.FightOpening;
import effectledger.schemas.FightSignature;
import effectledger.schemas.Hash;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one match's events, given in order from the first, as a fight file. It holds the match's state and one block,
 * never the events. What it wrote is a whole file only after {@link #finish()}.
 */
public final class FightWriter implements Consumer<Event>, AutoCloseable {
    private static final long LEAST_CHECKPOINT_SPACING_BYTES = 512 << 10;
    private static final int EVENT_BYTES_PER_CHECKPOINT_BYTE = 8;

    /** A larger state gets no checkpoint, so that any reader can unpack any entry. */
    private static final int LARGEST_CHECKPOINT_BYTES = 12 << 20;

    private final OutputStream out;
    private final @Nullable DraftFile draft;
    private final Rules rules;
    private final @Nullable PrivateKey key;
    private final MatchState state;
    private final long eventsBefore;
    private @Nullable EntryWriter entries;
    private @Nullable Event last;
    private long checkpointSpacingBytes = LEAST_CHECKPOINT_SPACING_BYTES;
    private long bytesSinceCheckpoint;

    private FightWriter(
            OutputStream out, @Nullable DraftFile draft, Rules rules, @Nullable PrivateKey key, MatchState state) {
        this.state = state;
        this.eventsBefore = state.started() ? state.seq() : 0;
        this.out = out;
        this.draft = draft;
        this.rules = rules;
        this.key = key;
    }

    /** Writes to a stream, which it leaves open. With a key, it checks the chain as it goes, and signs. */
    public static FightWriter to(OutputStream out, Rules rules, @Nullable PrivateKey key) {
        return new FightWriter(out, null, rules, key, new MatchState());
    }

    /** Writes a later part of a fight: its events after a state, which this takes over. */
    public static void copyPart(Fight fight, MatchState before, OutputStream out, @Nullable PrivateKey key) {
        FightWriter writer = new FightWriter(out, null, fight.rules(), key, before);
        // A checkpoint at once, so that a seek in this part need not open those before it.
        writer.checkpointSpacingBytes = 0;
        writer.writeAll(fight);
    }

    /** Writes a file. Until {@link #finish()} has succeeded, whatever had that name is untouched. */
    public static FightWriter create(Path path, Rules rules, @Nullable PrivateKey key) {
        try {
            DraftFile draft = new DraftFile(path);
            return new FightWriter(draft.out(), draft, rules, key, new MatchState());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + path, e);
        }
    }

    /** Exports a fight. Its checkpoints are made afresh from its events. The path may be that of the fight itself. */
    public static void copy(Fight fight, Path path, @Nullable PrivateKey key) {
        create(path, fight.rules(), key).writeAll(fight);
    }

    public static void copy(Fight fight, OutputStream out, @Nullable PrivateKey key) {
        to(out, fight.rules(), key).writeAll(fight);
    }

    /** Keeps the fight's own signature, which holds for any file that ends on the same hash. */
    public static void copyAsSigned(Fight fight, OutputStream out) {
        try (FightWriter writer = to(out, fight.rules(), null);
                Stream<Event> events = fight.events(1)) {
            events.forEachOrdered(writer);
            writer.finishWith(fight.signature());
        }
    }

    @Override
    public void accept(Event event) {
        Hash previous = state.started() ? state.hash() : Chain.ORIGIN;
        if (key != null && !Chain.link(previous, event).equals(event.getHash())) {
            throw new DamagedFight("The chain breaks at event %d, so the fight was not signed. Run verify on it."
                    .formatted(event.getSeq()));
        }
        Folds.fold(state, event);
        last = event;
        try {
            EntryWriter writer = entries == null ? open(event) : entries;
            FightEntry entry = new FightEntry(null, event, null, null);
            byte[] encoded = writer.encode(entry);
            writer.append(entry, encoded);
            bytesSinceCheckpoint += encoded.length;
            if (event.getLastOfCommand() && bytesSinceCheckpoint >= checkpointSpacingBytes) {
                checkpoint(writer);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the closing entry and, for a path, gives the file its name. */
    public void finish() {
        finishWith(key == null || last == null ? null : Signatures.sign(last.getHash(), key));
    }

    private void finishWith(@Nullable FightSignature signature) {
        if (entries == null || last == null || !last.getLastOfCommand()) {
            throw new DamagedFight("A fight file needs a match that has started, up to the end of a command.");
        }
        try {
            entries.finish(last.getHash(), signature);
            if (draft != null) {
                draft.publish();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            if (draft != null) {
                draft.discard();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeAll(Fight fight) {
        try (FightWriter writer = this;
                Stream<Event> events = fight.events(eventsBefore + 1)) {
            events.forEachOrdered(writer);
            finish();
        }
    }

    private EntryWriter open(Event first) throws IOException {
        EntryWriter writer = new EntryWriter(out, first.getHash(), eventsBefore);
        FightEntry opening = new FightEntry(new FightOpening(first.getMatch(), rules), null, null, null);
        byte[] encoded = writer.encode(opening);
        if (encoded.length >= Container.LARGEST_BLOCK) {
            throw new BadQuestion("These rules are too large for a fight file, which holds 32 MiB of them.");
        }
        writer.append(opening, encoded);
        writer.endBlock();
        entries = writer;
        return writer;
    }

    private void checkpoint(EntryWriter writer) throws IOException {
        FightEntry entry = new FightEntry(null, null, state.checkpoint(), null);
        byte[] encoded = writer.encode(entry);
        if (encoded.length <= LARGEST_CHECKPOINT_BYTES) {
            writer.endBlock();
            writer.append(entry, encoded);
            writer.endBlock();
        }
        bytesSinceCheckpoint = 0;
        checkpointSpacingBytes =
                Math.max(LEAST_CHECKPOINT_SPACING_BYTES, (long) EVENT_BYTES_PER_CHECKPOINT_BYTE * encoded.length);
    }
}
