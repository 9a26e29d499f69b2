package effectledger.replay.verify;

import effectledger.engine.Chain;
import effectledger.replay.Rerun;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Hash;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events under verification, taken one by one. Taking one checks its place in the chain and counts it. */
final class RecordedEvents implements AutoCloseable {
    private static final int MOST_HELD = 10_000;
    private static final int MOST_FINDINGS = 1_000;

    private final LongFunction<Stream<Event>> source;
    private final @Nullable Hash sought;
    private final Stream<Event> stream;
    private final Iterator<Event> events;
    private final Deque<Event> ahead = new ArrayDeque<>();

    final List<Event> findings = new ArrayList<>();
    final Set<String> erasedActors = new HashSet<>();
    long findingCount;
    long taken;
    long commands;
    boolean ended;
    Hash lastHash = Chain.ORIGIN;

    /** The event that has the hash sought; 0 if none so far. */
    long soughtSeq;

    @Nullable
    Fault broken;

    RecordedEvents(LongFunction<Stream<Event>> source, @Nullable Hash sought) {
        this.source = source;
        this.sought = sought;
        this.stream = source.apply(1);
        this.events = stream.iterator();
    }

    boolean hasNext() {
        return !ahead.isEmpty() || events.hasNext();
    }

    Event take() {
        Event event = ahead.isEmpty() ? events.next() : ahead.remove();
        taken++;
        if (broken == null) {
            broken = breakAt(event);
        }
        lastHash = event.getHash();
        soughtSeq = lastHash.equals(sought) ? taken : soughtSeq;
        Command command = event.getCommand();
        commands += command == null ? 0 : 1;
        if (command != null && command.getCommitment() != null && command.getActor() != null) {
            erasedActors.add(command.getActor());
        }
        ended |= event.getType() == EventType.MatchEnded;
        if (event.getType() == EventType.Finding && findingCount++ < MOST_FINDINGS) {
            findings.add(event);
        }
        return event;
    }

    /** The next command that an event carries. The timers that it let run come before that event. */
    Optional<Command> nextCommand() {
        while (ahead.size() < MOST_HELD) {
            if (!events.hasNext()) {
                return Optional.empty();
            }
            Event event = events.next();
            ahead.add(event);
            if (event.getCommand() != null) {
                return Optional.of(event.getCommand());
            }
        }
        // So many timers are rare, and reading them twice is better than holding them.
        try (Stream<Event> rest = source.apply(taken + ahead.size() + 1)) {
            return rest.map(Event::getCommand).filter(Objects::nonNull).findFirst();
        }
    }

    /** The circumstances that the command from {@link #nextCommand()} begins with. Only a gap can precede the two. */
    List<Event> circumstancesAhead() {
        if (ahead.size() < 2) {
            return List.of();
        }
        return ahead.stream().limit(3).filter(Rerun::isCircumstance).toList();
    }

    /** The time of the last event before that command which claims to belong to another; null if none does. */
    @Nullable
    Long lastTimeOf(long otherCommandSeq) {
        Long tMicros = null;
        for (Event event : ahead) {
            tMicros = event.getCommandSeq() == otherCommandSeq ? Long.valueOf(event.getTMicros()) : tMicros;
        }
        return tMicros;
    }

    /** The {@code commandSeq} of the next event, once {@link #nextCommand()} has looked at it. */
    long nextCommandSeq() {
        return ahead.element().getCommandSeq();
    }

    /** The place of the event that carries the command that {@link #nextCommand()} just gave. */
    long commandPlace() {
        return taken + ahead.size();
    }

    private @Nullable Fault breakAt(Event event) {
        if (event.getSeq() != taken) {
            String message = "Event %d is missing or out of place: event %d stands there.";
            return new Fault(
                    Fault.CHAIN,
                    taken,
                    event.getActor(),
                    "seq",
                    Long.toString(taken),
                    Long.toString(event.getSeq()),
                    message.formatted(taken, event.getSeq()));
        }
        Hash due = Chain.link(lastHash, event);
        if (due.equals(event.getHash())) {
            return null;
        }
        return new Fault(
                Fault.CHAIN,
                taken,
                event.getActor(),
                "hash",
                Chain.hex(due),
                Chain.hex(event.getHash()),
                "The chain breaks at event %d: it is not the event that was hashed.".formatted(taken));
    }

    @Override
    public void close() {
        stream.close();
    }
}
