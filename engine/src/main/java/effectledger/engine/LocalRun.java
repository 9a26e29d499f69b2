package effectledger.engine;

import effectledger.engine.order.Nonces;
import effectledger.engine.state.SemanticsDifference;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One match with no server: the same ordering and the same deciding as in the processor, and so the same hashes. */
public final class LocalRun {
    private final MatchState state = new MatchState();
    private final Decider decider;
    private final Semantics semantics;
    private final Consumer<Event> sink;
    private final BiConsumer<Command, Admission.Rejected> onRejected;
    private final Nonces nonces = new Nonces();
    private @Nullable Sequencer sequencer;
    private boolean startedTwice;

    /** The match runs under these rules, whatever its start names. */
    public LocalRun(Rulebook book, Consumer<Event> sink, BiConsumer<Command, Admission.Rejected> onRejected) {
        this(book, Semantics.NEWEST, sink, onRejected);
    }

    /** The same, under a chosen version of the semantics. */
    public LocalRun(
            Rulebook book,
            Semantics semantics,
            Consumer<Event> sink,
            BiConsumer<Command, Admission.Rejected> onRejected) {
        this.semantics = semantics;
        this.sink = sink;
        this.onRejected = onRejected;
        decider = new Decider(book, state, semantics);
    }

    /** See {@link Decider#withVerdicts}. */
    public LocalRun withVerdicts(Consumer<Verdict> listener) {
        decider.withVerdicts(listener);
        return this;
    }

    /** Takes a command as it arrives, and decides all that it lets through. */
    public void accept(Command command) {
        Optional<String> problem = CommandForm.problem(command);
        if (problem.isPresent()) {
            onRejected.accept(command, new Admission.Rejected("malformed", problem.get()));
        } else if (sequencer != null) {
            offer(sequencer, command);
        } else if (command.getAuthority() == Authority.game && !SemanticsDifference.GAMES_WORD.isIn(semantics)) {
            onRejected.accept(
                    command, new Admission.Rejected("malformed", "a recorded match needs version 2 of the semantics"));
        } else if (command.getType() == CommandType.start) {
            nonces.follow(command);
            sequencer = Sequencer.open(command);
        } else {
            onRejected.accept(command, new Admission.Rejected("unknown-match", "the match's start must come first"));
        }
        release();
    }

    /** No more commands will come: gives up the gaps, and decides those that waited. */
    public void finish() {
        if (sequencer != null) {
            sequencer.giveUpGaps();
            release();
        }
    }

    /** The state so far. */
    public MatchState state() {
        return state;
    }

    /** How many repeats were ignored. */
    public long repeats() {
        return sequencer == null ? 0 : sequencer.repeats();
    }

    private void offer(Sequencer order, Command command) {
        String nonce = nonces.follow(command);
        Admission admission = order.offer(startedTwice && nonce != null ? Nonces.copy(command, nonce) : command);
        if (admission instanceof Admission.Rejected rejected) {
            startedTwice |= command.getType() == CommandType.start;
            onRejected.accept(command, rejected);
        } else if (admission instanceof Admission.Ignored) {
            onRejected.accept(command, order.outdated(command));
        }
    }

    private void release() {
        Sequencer order = sequencer;
        if (order == null) {
            return;
        }
        for (Command next = order.next(); next != null; next = order.next()) {
            decider.decide(next, sink);
            if (state.ended()) {
                order.seal().forEach(stranded -> onRejected.accept(stranded, Sequencer.sealedAgainst(stranded)));
            }
        }
    }
}
