package effectledger.processor;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.MatchState;
import effectledger.engine.Sequencer;
import effectledger.projections.streams.Store;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.OpenMatch;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One task's open matches: those used lately in memory, the rest in the store. A match that was touched stays in memory
 * until {@link #save}, which every commit calls, so the store and the changelog never lag behind a committed event.
 */
final class OpenMatches implements AutoCloseable {
    private final Store store;
    private final MatchWriter writer;
    private final Shared shared;
    private final Map<String, LiveMatch> cached = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Long> weights = new HashMap<>();
    private final Set<LiveMatch> touched = new LinkedHashSet<>();
    private long weightBytes;
    private long count;

    OpenMatches(Store store, MatchWriter writer, Shared shared) {
        this.store = store;
        this.writer = writer;
        this.shared = shared;
        count(store.scan(Layout.OPEN).count());
        shared.tasks().incrementAndGet();
    }

    /** The match, if it is open or ended since the last save. It will be saved. */
    @Nullable
    LiveMatch touch(String id, long heardAt) {
        LiveMatch match = cached.computeIfAbsent(id, this::load);
        if (match != null) {
            match.heard(heardAt);
            touched.add(match);
        }
        return match;
    }

    void add(LiveMatch started) {
        cached.put(started.id(), started);
        touched.add(started);
        count(1);
    }

    /** The match as of the last save; before its first, a match with no events. */
    MatchState savedState(String id) {
        return saved(id).map(this::stateOf).orElseGet(MatchState::new);
    }

    void save() {
        long now = System.currentTimeMillis();
        for (LiveMatch match : touched) {
            match.save(writer, now);
            if (match.state().ended()) {
                drop(match.id());
                count(-1);
            } else {
                weigh(match.id(), match.weightBytes());
            }
        }
        touched.clear();
        long share = shared.settings().matchMemoryBytes() / shared.tasks().get();
        // The last one used stays whatever its size, or a huge match would be read again for every commit.
        while (weightBytes > share && cached.size() > 1) {
            drop(cached.keySet().iterator().next());
        }
    }

    private @Nullable LiveMatch load(String id) {
        return saved(id)
                .map(open -> {
                    List<Received> waiting = store.scan(Layout.WAITING.and(id))
                            .map(entry -> Received.stored(
                                    entry.value(), shared.wires().commands()))
                            .toList();
                    Sequencer order = Sequencer.restore(
                            open.getOrder(),
                            waiting.stream().map(Received::command).toList());
                    LiveMatch match = new LiveMatch(id, stateOf(open), order, open.getArrivedAt(), waiting);
                    match.heard(open.getHeardAt());
                    return match;
                })
                .orElse(null);
    }

    private Optional<OpenMatch> saved(String id) {
        return store.get(Layout.OPEN.and(id)).map(Layout.OPEN_MATCH::decode);
    }

    private MatchState stateOf(OpenMatch open) {
        String id = open.getHeader().getMatch();
        return MatchState.restore(new Checkpoint(
                open.getHeader(),
                store.scan(Layout.ACTORS.and(id))
                        .map(entry -> Layout.ACTOR.decode(entry.value()))
                        .toList(),
                store.scan(Layout.SPECS.and(id))
                        .map(entry -> Layout.SPEC.decode(entry.value()))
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
