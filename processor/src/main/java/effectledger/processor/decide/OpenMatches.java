package effectledger.processor.decide;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.MatchState;
import effectledger.engine.Sequencer;
import effectledger.plumbing.store.Store;
import effectledger.processor.intake.ReceivedCommand;
import effectledger.processor.output.ProjectionWriter;
import effectledger.processor.store.EventTail;
import effectledger.processor.store.MatchWriter;
import effectledger.processor.store.StoreKeys;
import effectledger.processor.waiting.CommandsBehindGap;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.OpenMatch;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One task's open matches: those used lately in memory, the rest in the store. A match that is ahead of the
 * store stays in memory, and every commit calls {@link #commit}, which puts the events that it is ahead by into the store.
 * So the store and the changelog never lag behind a committed event.
 */
public final class OpenMatches implements AutoCloseable {
    private final Store store;
    private final MatchWriter writer;
    private final ProjectionWriter projections;
    private final SharedByTasks shared;
    private final Map<String, LiveMatch> cached = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Long> weights = new HashMap<>();
    private final Set<LiveMatch> touched = new LinkedHashSet<>();
    private final UnsavedMatches unsaved;
    private final AttributesCadence cadence;
    private @Nullable LiveMatch lastTouched;
    private long weightBytes;
    private long count;

    public OpenMatches(Store store, MatchWriter writer, ProjectionWriter projections, SharedByTasks shared) {
        this.store = store;
        this.writer = writer;
        this.projections = projections;
        this.shared = shared;
        unsaved = new UnsavedMatches(new EventTail(store, shared.codecs().events(), shared.gate()::level));
        cadence = new AttributesCadence(store, shared);
        Map<String, Long> savedSeqs = new HashMap<>();
        unsaved.recover(
                event -> event.getSeq() > savedSeqs.computeIfAbsent(event.getMatch(), this::savedSeq)
                        ? cachedOrLoaded(event.getMatch())
                        : null,
                cadence::recovered);

        count(store.scan(StoreKeys.OPEN).count());
        shared.tasks().incrementAndGet();
    }

    /** The match, if it is open or ended since the last commit. The next will publish it. */
    public @Nullable LiveMatch touch(String id, long heardAt) {
        LiveMatch match = lastTouched;
        if (match == null || !match.id().equals(id)) {
            match = cachedOrLoaded(id);
            if (match == null) {
                return null;
            }
            touched.add(match);
            lastTouched = match;
        }
        match.heard(heardAt);
        return match;
    }

    /** An empty match for a start to be decided in. It is open only once it is {@linkplain #add added}. */
    LiveMatch before(ReceivedCommand start) {
        CommandsBehindGap waiting = new CommandsBehindGap(store, shared.codecs().commands(), start.match());
        Sequencer order = Sequencer.before(start.command(), waiting);
        return new LiveMatch(start.match(), new MatchState(), order, start.arrivedAt(), waiting, store, projections);
    }

    void add(LiveMatch started) {
        cached.put(started.id(), started);
        touched.add(started);
        count(1);
    }

    /** Takes an event, with its value on the topic. */
    void decided(LiveMatch match, Event event, byte[] value) {
        unsaved.add(match, event, value);
    }

    /** Takes a match back to the last command that was {@link #decided}. */
    void undo(LiveMatch match) {
        MatchState state = saved(match.id()).map(this::stateOf).orElseGet(MatchState::new);
        unsaved.foldOnto(state, match);
        match.undo(state);
    }

    /** When a match that the store holds was last heard from. */
    public long heardAt(OpenMatch saved) {
        LiveMatch match = cached.get(saved.getHeader().getMatch());
        return match == null ? saved.getHeardAt() : match.heardAt();
    }

    public boolean hasActor(String id, String actor) {
        LiveMatch match = cached.get(id);
        return match == null
                ? store.get(StoreKeys.ACTORS.and(id).and(actor)).isPresent()
                : match.state().actor(actor) != null;
    }

    /** Publishes the matches that were touched, and leaves the store able to give every match back. */
    void commit() {
        long now = System.currentTimeMillis();
        boolean publishAll = cadence.isDue(now);
        for (LiveMatch match : touched) {
            if (match.mustBeSaved() || !unsaved.holds(match)) {
                cadence.publish(match, now);
                save(match);
            } else if (publishAll) {
                cadence.publish(match, now);
            } else {
                cadence.holdBack(match, now);
            }
        }
        touched.clear();
        lastTouched = null;
        if (publishAll) {
            cadence.catchUp(now);
            saveInTurn(now);
        }
        makeRoom(now);
        unsaved.trimTail();
    }

    private void saveInTurn(long now) {
        for (LiveMatch due = unsaved.nextDue(now); due != null; due = unsaved.nextDue(now)) {
            long before = writer.storedBytes();
            save(due);
            unsaved.charge(writer.storedBytes() - before);
        }
    }

    private void save(LiveMatch match) {
        match.save(writer);
        unsaved.saved(match);
        if (match.state().ended()) {
            drop(match.id());
            count(-1);
        } else {
            weigh(match.id(), match.weightBytes());
        }
    }

    private void makeRoom(long now) {
        long share = shared.settings().matchMemoryBytes() / shared.tasks().get();
        // The last one used stays whatever its size, or a huge match would be read again for every commit.
        while (weightBytes > share && cached.size() > 1) {
            LiveMatch eldest = cached.values().iterator().next();
            if (unsaved.holds(eldest)) {
                cadence.catchUp(eldest, now);
                save(eldest);
            }
            drop(eldest.id());
        }
    }

    private @Nullable LiveMatch cachedOrLoaded(String id) {
        return cached.computeIfAbsent(id, this::load);
    }

    private @Nullable LiveMatch load(String id) {
        return saved(id)
                .map(open -> {
                    CommandsBehindGap waiting =
                            new CommandsBehindGap(store, shared.codecs().commands(), id);
                    LiveMatch match = new LiveMatch(
                            id,
                            stateOf(open),
                            waiting.restore(open.getOrder()),
                            open.getArrivedAt(),
                            waiting,
                            store,
                            projections);
                    match.heard(open.getHeardAt());
                    weigh(id, match.weightBytes());
                    return match;
                })
                .orElse(null);
    }

    /** The last event that the store has folded of a match. Of one that has ended, it needs no more. */
    private long savedSeq(String id) {
        return saved(id).map(open -> open.getHeader().getSeq()).orElse(Long.MAX_VALUE);
    }

    private Optional<OpenMatch> saved(String id) {
        return store.get(StoreKeys.OPEN.and(id)).map(StoreKeys.OPEN_MATCH::decode);
    }

    private MatchState stateOf(OpenMatch open) {
        String id = open.getHeader().getMatch();
        return MatchState.restore(new Checkpoint(
                open.getHeader(),
                store.scan(StoreKeys.ACTORS.and(id))
                        .map(entry -> StoreKeys.ACTOR.decode(entry.value()))
                        .toList(),
                store.scan(StoreKeys.SPECS.and(id))
                        .map(entry -> StoreKeys.SPEC.decode(entry.value()))
                        .toList()));
    }

    private void drop(String id) {
        weigh(id, 0);
        weights.remove(id);
        cached.remove(id);
    }

    private void weigh(String id, long bytes) {
        long change = bytes - requireNonNullElse(weights.put(id, bytes), 0L);
        weightBytes += change;
        shared.meters().cached(change);
    }

    private void count(long change) {
        count += change;
        shared.meters().opened(change);
    }

    @Override
    public void close() {
        count(-count);
        shared.meters().cached(-weightBytes);
        shared.tasks().decrementAndGet();
    }
}
