package effectledger.replay.whatif;

import effectledger.engine.Conventions;
import effectledger.engine.LedgerTimer;
import effectledger.engine.MatchState;
import effectledger.engine.RefusalReason;
import effectledger.engine.Rulebook;
import effectledger.replay.Budget;
import effectledger.replay.Folds;
import effectledger.replay.Rerun;
import effectledger.replay.balance.BalanceTally;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One of the two runs of a what-if, and what the comparison needs to know of it. */
final class WhatIfRun {
    private static final int MOST_KEPT_EVENTS = 10_000;

    record Dying(long firstMicros, long count) {}

    record Refused(long tMicros, @Nullable String actor, String reason) {}

    final BalanceTally balance = new BalanceTally();
    final MatchState state = new MatchState();
    final Map<String, Dying> deaths = new HashMap<>();

    /** The first events of the last command. */
    final List<Event> events = new ArrayList<>();

    /** Why the last command was refused, if it was. */
    @Nullable
    Refused refusal;

    private final Rerun rerun;
    private final Consumer<Event> sink;
    private final Map<String, Set<String>> decidedByEffects = new HashMap<>();
    private Event answer;
    private boolean settingUp;

    /** Both sides go on from the recorded start, so their hashes stay equal for exactly as long as their events do. */
    WhatIfRun(Rulebook book, Event started, Budget budget, Consumer<Event> sink) {
        Folds.fold(state, started);
        sink.accept(started);
        balance.follow(started);
        answer = started;
        this.rerun = new Rerun(book, state.terms(), state, budget);
        this.sink = sink;
    }

    void noteRecorded(Event event) {
        rerun.noteRecorded(event);
    }

    void alsoRun(Collection<LedgerTimer> timers) {
        rerun.alsoRun(timers);
    }

    /** Forgets the last command of the record. */
    void beginTurn() {
        events.clear();
        refusal = null;
    }

    void decide(Command command) {
        decideUnasked(command);
        if (answer.getType() == EventType.Refused) {
            refusal = new Refused(answer.getTMicros(), answer.getActor(), Objects.toString(answer.getReason()));
        }
    }

    /** For a command that stands for none of the record's. */
    void decideUnasked(Command command) {
        settingUp = false;
        rerun.decide(command, this::note);
    }

    /** A recorded match refuses nothing for the rules' sake, so what they would have refused is told from outside. */
    void refuse(Command command, RefusalReason reason) {
        String actor = command.getTarget() != null ? command.getTarget() : command.getActor();
        refusal = new Refused(state.clockMicros(), actor, reason.text());
    }

    /** The event that carries the last command. */
    Event answer() {
        return answer;
    }

    /** Whether an effect has changed that attribute since the actor spawned. */
    boolean decided(String actor, String attribute) {
        return decidedByEffects.getOrDefault(actor, Set.of()).stream().anyMatch(attribute::equalsIgnoreCase);
    }

    private void note(Event event) {
        sink.accept(event);
        balance.follow(event);
        if (events.size() < MOST_KEPT_EVENTS) {
            events.add(event);
        }
        Command command = event.getCommand();
        if (command != null) {
            answer = event;
            settingUp = command.getType() == CommandType.observe;
        }
        String actor = event.getActor();
        if (actor == null) {
            return;
        }
        if (Conventions.isDeath(event)) {
            deaths.merge(
                    actor,
                    new Dying(event.getTMicros(), 1),
                    (old, now) -> new Dying(old.firstMicros(), old.count() + 1));
        } else if (event.getType() == EventType.ActorSpawned || event.getType() == EventType.ActorDespawned) {
            decidedByEffects.remove(actor);
        } else if (!settingUp || !event.getWrites().isEmpty()) {
            event.getChanges().forEach(change -> decidedByEffects
                    .computeIfAbsent(actor, id -> new HashSet<>())
                    .add(change.getAttribute()));
        }
    }
}
