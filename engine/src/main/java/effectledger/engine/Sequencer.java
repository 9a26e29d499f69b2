package effectledger.engine;

import effectledger.schemas.Command;
import effectledger.schemas.OrderState;
import effectledger.schemas.SeqRange;
import effectledger.schemas.binary.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Puts one match's well-formed commands in the order of their {@code seq}, whatever order they arrive in. {@link
 * #offer} each one, then decide what {@link #next} hands out until it has none; once the match has ended, {@link
 * #seal} it. A caller may pause between commands, store {@link #state} and {@link #waiting}, and go on later.
 */
public final class Sequencer {
    private static final int REMEMBERED_GAPS = 256;

    private final long firstSeq;
    private final int[] checksums = new int[Limits.COMPARED_COMMANDS];
    private final List<SeqRange> gaps = new ArrayList<>();
    private final WaitingCommands waiting = new WaitingCommands();

    private long lastSeq;
    private long repeats;
    private long giveUpThroughSeq = -1;
    private boolean sealed;

    // The usual command is next in line, and should not pay for the waiting room.
    private @Nullable Command ready;
    private @Nullable Command abandoningEnd;

    private Sequencer(long firstSeq) {
        this.firstSeq = firstSeq;
        lastSeq = firstSeq - 1;
    }

    /** Opens a match. The start is the first command that {@link #next} hands out. */
    public static Sequencer open(Command start) {
        Sequencer sequencer = before(start);
        sequencer.ready = start;
        return sequencer;
    }

    /** A sequencer to {@link #replay} a match's commands into, beginning with this start. */
    public static Sequencer before(Command start) {
        return new Sequencer(seqOf(start));
    }

    /** Goes on from a stored {@link #state} and the commands that were {@link #waiting}. */
    public static Sequencer restore(OrderState state, Collection<Command> waiting) {
        Sequencer sequencer = new Sequencer(state.getFirstSeq());
        sequencer.lastSeq = state.getLastSeq();
        sequencer.repeats = state.getRepeats();
        sequencer.sealed = state.getSealed();
        sequencer.gaps.addAll(state.getGaps());
        if (!state.getSealed()) {
            state.getChecksums().duplicate().asIntBuffer().get(sequencer.checksums);
        }
        waiting.forEach(sequencer::admit);
        return sequencer;
    }

    /** Takes a command as it arrives. */
    public Admission offer(Command command) {
        Long seq = command.getSeq();
        if (seq == null) {
            boolean outdated = highestSeq() > Objects.requireNonNull(command.getIfLastSeq());
            return closing() || outdated ? new Admission.Ignored() : admit(command);
        }
        if (seq <= lastSeq) {
            return used(seq, command);
        }
        Command earlier = waitingAt(seq);
        if (earlier != null) {
            return repeat(seq, checksum(earlier) == checksum(command));
        }
        return closing() ? sealedAgainst(command) : admit(command);
    }

    /** The next command to decide, giving up a gap if those behind it demand that; null if there is none yet. */
    public @Nullable Command next() {
        Command command = takeNext();
        if (command != null) {
            replay(command);
        }
        return command;
    }

    /** Notes a command as handled. It rebuilds the order from the commands that a match's events carry. */
    public void replay(Command command) {
        Long seq = command.getSeq();
        if (seq == null) {
            return;
        }
        if (seq > lastSeq + 1) {
            rememberGap(lastSeq + 1, seq - 1);
        }
        lastSeq = seq;
        checksums[slot(seq)] = checksum(command);
    }

    /** Stops waiting for anything that is missing now, as at the end of a file. */
    public void giveUpGaps() {
        giveUpThroughSeq = highestSeq();
    }

    /** Closes an ended match. Returns the commands left waiting beyond its end: reject them by {@link #sealedAgainst}. */
    public List<Command> seal() {
        sealed = true;
        abandoningEnd = null;
        List<Command> stranded = waiting();
        ready = null;
        while (!waiting.isEmpty()) {
            waiting.takeFirst();
        }
        return stranded;
    }

    /** Why a command cannot join a match that has ended. */
    public static Admission.Rejected sealedAgainst(Command command) {
        return new Admission.Rejected(
                "sealed", "the match has ended, so seq " + command.getSeq() + " cannot join it; use a new match id");
    }

    /** Whether the match has ended. */
    public boolean sealed() {
        return sealed;
    }

    /** Whether a command with this {@code seq} was admitted and not yet handed out. */
    public boolean isWaiting(long seq) {
        return waitingAt(seq) != null;
    }

    /** Every command admitted and not yet handed out, in order. An abandoning {@code end}, with no seq, is last. */
    public List<Command> waiting() {
        List<Command> all = new ArrayList<>();
        if (ready != null) {
            all.add(ready);
        }
        all.addAll(waiting.all());
        if (abandoningEnd != null) {
            all.add(abandoningEnd);
        }
        return all;
    }

    /** About how many bytes they take. */
    public long waitingBytes() {
        return waiting.bytes();
    }

    /** The first missing {@code seq} that others wait for, if they do. */
    public @Nullable Long awaitedSeq() {
        return waiting.isEmpty() || isWaiting(lastSeq + 1) ? null : lastSeq + 1;
    }

    /** The last {@code seq} handed out. */
    public long lastSeq() {
        return lastSeq;
    }

    /** The highest {@code seq} admitted. */
    public long highestSeq() {
        return waiting.isEmpty() ? lastSeq + (ready == null ? 0 : 1) : waiting.lastSeq();
    }

    /** How many repeats were ignored. */
    public long repeats() {
        return repeats;
    }

    /** What to store, beside the waiting commands. A seal keeps no checksums. */
    public OrderState state() {
        ByteBuffer bytes = ByteBuffer.allocate(sealed ? 0 : checksums.length * Integer.BYTES);
        if (!sealed) {
            bytes.asIntBuffer().put(checksums);
        }
        return new OrderState(firstSeq, lastSeq, bytes, List.copyOf(gaps), repeats, sealed);
    }

    private boolean closing() {
        return sealed || abandoningEnd != null;
    }

    private Admission admit(Command command) {
        Long seq = command.getSeq();
        if (seq == null) {
            abandoningEnd = command;
        } else if (seq == lastSeq + 1) {
            ready = command;
        } else {
            waiting.add(seq, command);
        }
        return new Admission.Admitted();
    }

    private @Nullable Command waitingAt(long seq) {
        return ready != null && seq == lastSeq + 1 ? ready : waiting.get(seq);
    }

    private @Nullable Command takeNext() {
        Command command = ready;
        if (command != null) {
            ready = null;
            return command;
        }
        if (waiting.isEmpty()) {
            command = abandoningEnd;
            abandoningEnd = null;
            return command;
        }
        boolean due = waiting.firstSeq() <= Math.max(lastSeq + 1, giveUpThroughSeq)
                || abandoningEnd != null
                || waiting.outOfPatience();
        return due ? waiting.takeFirst() : null;
    }

    private Admission used(long seq, Command command) {
        if (seq < firstSeq) {
            return new Admission.Rejected(
                    "too-late", "seq %d is before the match's start, which has seq %d".formatted(seq, firstSeq));
        }
        for (SeqRange gap : gaps) {
            if (gap.getFirst() <= seq && seq <= gap.getLast()) {
                return new Admission.Rejected("too-late", "the match gave up waiting for seq " + seq + " and went on");
            }
        }
        boolean comparable = !sealed && seq > lastSeq - Limits.COMPARED_COMMANDS;
        return repeat(seq, !comparable || checksums[slot(seq)] == checksum(command));
    }

    private Admission repeat(long seq, boolean same) {
        if (!same) {
            return new Admission.Rejected("conflict", "the match already holds a different command with seq " + seq);
        }
        repeats++;
        return new Admission.Repeat();
    }

    private void rememberGap(long first, long last) {
        gaps.add(new SeqRange(first, last));
        if (gaps.size() > REMEMBERED_GAPS) {
            // Joining the oldest two may reject a harmless repeat; forgetting one would drop a command unseen.
            SeqRange oldest = gaps.remove(0);
            gaps.set(0, new SeqRange(oldest.getFirst(), gaps.get(0).getLast()));
        }
    }

    private static int checksum(Command command) {
        Output encoded = Canonical.inScratch(command);
        CRC32C crc = new CRC32C();
        crc.update(encoded.buffer(), 0, encoded.size());
        return (int) crc.getValue();
    }

    private static int slot(long seq) {
        return (int) (seq % Limits.COMPARED_COMMANDS);
    }

    private static long seqOf(Command start) {
        return Objects.requireNonNull(start.getSeq(), "a start has a seq");
    }
}
