package effectledger.engine.order;

import effectledger.engine.Admission;
import effectledger.engine.Limits;
import effectledger.engine.WaitingStore;
import effectledger.engine.encoding.CommandContent;
import effectledger.engine.encoding.Micros;
import effectledger.engine.encoding.StoredSizes;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.OrderState;
import effectledger.schemas.SeqRange;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts one match's commands in order. The contract is on its public face, {@code Sequencer}. */
public final class CommandOrder {
    private static final int REMEMBERED_GAPS = 256;

    private final long firstSeq;
    private final int[] checksums = new int[Limits.COMPARED_COMMANDS];
    private final List<SeqRange> gaps = new ArrayList<>();
    private final MatchIdentity identity;
    private final @Nullable Long gapWaitMicros;
    private final WaitingCommands waiting;

    private long lastSeq;
    private long repeats;
    private long giveUpThroughSeq = -1;
    private boolean sealed;

    // The usual command is next in line, and should not pay for those that wait.
    private @Nullable Command ready;
    private @Nullable Command abandoningEnd;

    private CommandOrder(long firstSeq, MatchIdentity identity, @Nullable Long gapWaitMicros, WaitingStore store) {
        this.firstSeq = firstSeq;
        this.identity = identity;
        this.gapWaitMicros = gapWaitMicros;
        waiting = new WaitingCommands(store, Objects.requireNonNullElse(gapWaitMicros, Limits.WAITING_SPAN_MICROS));
        lastSeq = firstSeq - 1;
    }

    public static CommandOrder open(Command start) {
        CommandOrder sequencer = before(start);
        sequencer.ready = start;
        return sequencer;
    }

    public static CommandOrder before(Command start) {
        return before(start, new WaitingInMemory());
    }

    public static CommandOrder before(Command start, WaitingStore store) {
        Double gapWait = start.getGapWait();
        return new CommandOrder(
                seqOf(start), new MatchIdentity(start), gapWait == null ? null : Micros.of(gapWait), store);
    }

    public static CommandOrder restore(OrderState state, Collection<Command> waiting) {
        CommandOrder sequencer = restored(state, new WaitingInMemory());
        waiting.forEach(sequencer::admit);
        return sequencer;
    }

    public static CommandOrder restore(OrderState state, WaitingStore store, @Nullable Command abandoningEnd) {
        CommandOrder sequencer = restored(state, store);
        sequencer.waiting.resume(state.getLastSeq() + 1, state.getWaitingCount(), state.getWaitingBytes());
        sequencer.abandoningEnd = abandoningEnd;
        return sequencer;
    }

    private static CommandOrder restored(OrderState state, WaitingStore store) {
        IntBuffer checksums = state.getChecksums().duplicate().asIntBuffer();
        long handled = state.getLastSeq() - state.getFirstSeq() + 1;
        Integer ofStart = !state.getSealed() && handled > 0 && handled <= Limits.COMPARED_COMMANDS
                ? checksums.get(slot(state.getFirstSeq()))
                : null;
        CommandOrder sequencer = new CommandOrder(
                state.getFirstSeq(), new MatchIdentity(state, ofStart), state.getGapWaitMicros(), store);
        sequencer.lastSeq = state.getLastSeq();
        sequencer.repeats = state.getRepeats();
        sequencer.sealed = state.getSealed();
        sequencer.gaps.addAll(state.getGaps());
        if (!state.getSealed()) {
            checksums.get(sequencer.checksums);
        }
        return sequencer;
    }

    public Admission offer(Command command) {
        String conflict = identity.nonceConflict(command);
        if (conflict != null) {
            return conflict(conflict);
        }
        Long seq = command.getSeq();
        if (seq == null) {
            if (highestSeq() > Objects.requireNonNull(command.getIfLastSeq())) {
                return new Admission.Ignored();
            }
            return closing() ? repeat() : admit(command);
        }
        if (seq <= lastSeq) {
            return used(seq, command);
        }
        Command earlier = waitingAt(seq);
        if (earlier != null) {
            return repeatOf(CommandContent.checksum(earlier), command);
        }
        if (!closing()) {
            return admit(command);
        }
        return identity.hasOnlyItsStart() ? closedAgainst(command) : sealedAgainst(command);
    }

    public Admission.Rejected outdated(Command end) {
        return closing()
                ? new Admission.Rejected("sealed", "the match went on to seq " + highestSeq() + ", and has ended")
                : new Admission.Rejected(
                        "outdated",
                        "the end has ifLastSeq %d, but the match has received seq %d; give that to end it"
                                .formatted(end.getIfLastSeq(), highestSeq()));
    }

    public @Nullable Command next() {
        Command command = takeNext();
        if (command != null) {
            replay(command);
        }
        return command;
    }

    public void replay(Command command) {
        Long seq = command.getSeq();
        if (seq == null) {
            return;
        }
        if (seq > lastSeq + 1) {
            rememberGap(lastSeq + 1, seq - 1);
        }
        lastSeq = seq;
        int checksum = CommandContent.checksum(command);
        checksums[slot(seq)] = checksum;
        identity.handled(command, checksum);
    }

    public void giveUpGaps() {
        giveUpThroughSeq = highestSeq();
    }

    public List<Command> seal() {
        abandoningEnd = null;
        List<Command> stranded = waiting();
        while (!waiting.isEmpty()) {
            waiting.takeFirst();
        }
        sealInPlace();
        return stranded;
    }

    public boolean sealInPlace() {
        boolean stranded = !waiting.isEmpty();
        sealed = true;
        abandoningEnd = null;
        ready = null;
        waiting.forget();
        return stranded;
    }

    public static Admission.Rejected sealedAgainst(Command command) {
        return new Admission.Rejected(
                "sealed", "the match has ended, so seq " + command.getSeq() + " cannot join it; use a new match id");
    }

    /** A seal does not say which of the two it was. */
    private static Admission.Rejected closedAgainst(Command command) {
        return new Admission.Rejected(
                "sealed",
                "the match was ended as abandoned, or cut short by a rebuild, so seq " + command.getSeq()
                        + " cannot join it; use a new match id");
    }

    public boolean sealed() {
        return sealed;
    }

    public boolean isWaiting(long seq) {
        return waitingAt(seq) != null;
    }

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

    public long waitingBytes() {
        return waiting.bytes();
    }

    public @Nullable Long awaitedSeq() {
        return waiting.isEmpty() || ready != null || waiting.firstSeq() == lastSeq + 1 ? null : lastSeq + 1;
    }

    public long lastSeq() {
        return lastSeq;
    }

    public long highestSeq() {
        return waiting.isEmpty() ? lastSeq + (ready == null ? 0 : 1) : waiting.lastSeq();
    }

    public long repeats() {
        return repeats;
    }

    public OrderState state() {
        ByteBuffer bytes = ByteBuffer.allocate(sealed ? 0 : checksums.length * Integer.BYTES);
        if (!sealed) {
            bytes.asIntBuffer().put(checksums);
        }
        OrderState state = new OrderState();
        state.setFirstSeq(firstSeq);
        state.setLastSeq(lastSeq);
        state.setChecksums(bytes);
        state.setGaps(List.copyOf(gaps));
        state.setRepeats(repeats);
        state.setSealed(sealed);
        state.setGapWaitMicros(gapWaitMicros);
        state.setWaitingCount(waiting.count() + (ready == null ? 0 : 1));
        state.setWaitingBytes(waiting.bytes() + (ready == null ? 0 : StoredSizes.of(ready)));
        identity.saveTo(state);
        return state;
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
        boolean inGap = gaps.stream().anyMatch(gap -> gap.getFirst() <= seq && seq <= gap.getLast());
        boolean lateEnd = command.getType() == CommandType.end && (inGap || seq < firstSeq);
        String conflict = lateEnd ? null : identity.landmarkConflict(command, seq <= firstSeq);
        if (conflict != null) {
            return conflict(conflict);
        }
        if (seq < firstSeq) {
            return new Admission.Rejected(
                    "too-late", "seq %d is before the match's start, which has seq %d".formatted(seq, firstSeq));
        }
        if (inGap) {
            return new Admission.Rejected("too-late", "the match gave up waiting for seq " + seq + " and went on");
        }
        if (!sealed && seq > lastSeq - Limits.COMPARED_COMMANDS) {
            return repeatOf(checksums[slot(seq)], command);
        }
        String doubt = identity.doubtAbout(command);
        return doubt == null ? repeat() : conflict(doubt);
    }

    private Admission repeatOf(int checksum, Command command) {
        return checksum == CommandContent.checksum(command)
                ? repeat()
                : conflict("the match already holds a different command with seq " + command.getSeq());
    }

    private Admission repeat() {
        repeats++;
        return new Admission.Repeat();
    }

    private static Admission conflict(String detail) {
        return new Admission.Rejected("conflict", detail);
    }

    private void rememberGap(long first, long last) {
        gaps.add(new SeqRange(first, last));
        if (gaps.size() > REMEMBERED_GAPS) {
            // Joining the oldest two may reject a harmless repeat; forgetting one would drop a command unseen.
            SeqRange oldest = gaps.remove(0);
            gaps.set(0, new SeqRange(oldest.getFirst(), gaps.get(0).getLast()));
        }
    }

    private static int slot(long seq) {
        return (int) (seq % Limits.COMPARED_COMMANDS);
    }

    private static long seqOf(Command start) {
        return Objects.requireNonNull(start.getSeq(), "a start has a seq");
    }
}
