package effectledger.client;

import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends one match's commands: numbers them, stamps them with the game's time, and sends {@code advance} while the match
 * is quiet, so that its timers run. Thread-safe; commands are decided in the order of the calls.
 */
public final class MatchProducer implements AutoCloseable {
    private final CommandProducer connection;
    private final String id;
    private final @Nullable String nonce;
    private final LongSupplier clockMicros;
    private long lastSeq;
    private long lastMicros;
    private boolean spokeSinceBeat;
    private boolean closed;

    MatchProducer(
            CommandProducer connection, String id, long lastSeq, @Nullable String nonce, LongSupplier clockMicros) {
        this.connection = connection;
        this.id = id;
        this.lastSeq = lastSeq;
        this.nonce = nonce;
        this.clockMicros = clockMicros;
    }

    public String id() {
        return id;
    }

    /** What its commands carry to tell this match from another with its id; empty if it was resumed without one. */
    public Optional<String> nonce() {
        return Optional.ofNullable(nonce);
    }

    /** The number of the last command sent, heartbeats included. */
    public synchronized long lastSeq() {
        return lastSeq;
    }

    /**
     * Sends a command as the next of this match, at the clock's time unless it has its own. Returns at once, unless
     * Kafka's buffer is full. A command that cannot be encoded throws, and takes no number. A spawn or sync with a
     * player or {@code meta} gets a random {@code salt} unless it has one, so that those can be erased.
     *
     * @return the command as sent, once Kafka has it. A failure also goes to the {@link FailureListener}, so this may
     *     be ignored. What the ledger made of the command is in its events, or in the rejects topic.
     * @throws IllegalStateException after {@link #end()} or {@link #close()}
     */
    public CompletableFuture<Command> send(Command.Builder command) {
        CompletableFuture<Command> confirmed = new CompletableFuture<>();
        post(command, confirmed);
        return confirmed;
    }

    /** Seals the match. */
    public CompletableFuture<Command> end() {
        return send(CommandProducer.command(CommandType.end));
    }

    /** Stops sending, heartbeats too, without ending the match: another producer may resume it. */
    @Override
    public synchronized void close() {
        closed = true;
        connection.forget(this);
    }

    synchronized void post(Command.Builder builder, CompletableFuture<Command> confirmed) {
        if (closed) {
            throw new IllegalStateException("Match " + id + " has ended, or its producer is closed.");
        }
        Command command = builder.setMatch(id).build();
        Long ownMicros = command.getTMicros();
        long tMicros = ownMicros != null ? ownMicros : Math.max(lastMicros, clockMicros.getAsLong());
        command.setSeq(lastSeq + 1);
        command.setTMicros(tMicros);
        if (nonce != null) {
            command.setNonce(nonce);
        }
        if (needsSalt(command)) {
            command.setSalt(CommandProducer.randomSalt());
        }
        connection.send(command, confirmed);
        lastSeq++;
        lastMicros = Math.max(lastMicros, tMicros);
        spokeSinceBeat = true;
        if (command.getType() == CommandType.end) {
            close();
        }
    }

    private static boolean needsSalt(Command command) {
        return (command.getType() == CommandType.spawn || command.getType() == CommandType.sync)
                && command.getSalt() == null
                && (command.getPlayer() != null || !command.getMeta().isEmpty());
    }

    /** A paused game gets no heartbeats: they would move nothing, and each is an event for ever. */
    synchronized void beat() {
        if (!closed && !spokeSinceBeat && clockMicros.getAsLong() > lastMicros) {
            post(CommandProducer.command(CommandType.advance), new CompletableFuture<>());
        }
        spokeSinceBeat = false;
    }
}
