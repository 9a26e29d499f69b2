package effectledger.engine.rehearsal;

import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.state.FoldedActor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The actors that the stages of one match have worked out, so that a command pays only for those that changed. It is no
 * part of the state: a stage holds whatever it takes from here against the record, and comes out the same without it.
 * Between commands it has, for each of the living actors last staged, one whole copy and one of its part as a source.
 */
public final class KeptActors {
    static final int MOST_ACTORS = 32;
    static final int MOST_INSTANCES = 64;

    /** What is kept of one actor. */
    private static final class Kept {
        @Nullable
        SettledActor whole;

        @Nullable
        SettledActor part;

        /** The whole that the command at hand has replaced. */
        @Nullable
        SettledActor earlier;

        @Nullable
        Source source;
    }

    /** An actor as a source, copied when that event was its last. */
    private record Source(FoldedActor actor, long seq, RecordedActor part) {}

    private final MatchInPlay real;

    /** By id, the one that was used longest ago first. */
    private final Map<String, Kept> actors = new LinkedHashMap<>(16, 0.75f, true);

    private final List<Kept> replaced = new ArrayList<>();

    public KeptActors(MatchInPlay real) {
        this.real = real;
    }

    /** Lets go of what only the command at hand could use. */
    public void endCommand() {
        replaced.forEach(kept -> kept.earlier = null);
        replaced.clear();
    }

    public void forgetThoseGone() {
        actors.keySet().removeIf(id -> real.state.actor(id) == null);
    }

    MatchInPlay real() {
        return real;
    }

    /** The last that was kept of it. */
    @Nullable
    SettledActor latest(RecordedActor actor) {
        Kept kept = actors.get(actor.id);
        return kept == null ? null : actor.isOnlyASource() ? kept.part : kept.whole;
    }

    /** The one before that, if the command at hand has replaced it. */
    @Nullable
    SettledActor earlier(RecordedActor actor) {
        Kept kept = actors.get(actor.id);
        return kept == null || actor.isOnlyASource() ? null : kept.earlier;
    }

    void keep(StagedActor staged, FoldedActor folded) {
        RecordedActor actor = staged.recorded;
        // Values that go round in a loop depend on the order in which a stage works them out.
        SettledActor settled = real.book.valuesMayLoop() || actor.instances().size() > MOST_INSTANCES
                ? null
                : SettledActor.of(staged, folded, real.book);
        Kept kept = of(actor.id);
        if (actor.isOnlyASource()) {
            kept.part = settled;
        } else {
            kept.earlier = kept.whole;
            kept.whole = settled;
            replaced.add(kept);
        }
    }

    /** See {@link RecordedActor#asASource}. */
    RecordedActor asASource(FoldedActor actor) {
        Kept kept = of(actor.id());
        Source source = kept.source;
        if (source != null && source.actor().equals(actor) && source.seq() == actor.seq()) {
            return source.part();
        }
        RecordedActor part = RecordedActor.asASource(actor, real.book);
        // Notes may yet join an event of the command at hand.
        boolean lasts = actor.seq() < real.journal.leadSeq() && actor.instances.size() <= MOST_INSTANCES;
        kept.source = lasts ? new Source(actor, actor.seq(), part) : null;
        return part;
    }

    private Kept of(String id) {
        Kept kept = actors.computeIfAbsent(id, absent -> new Kept());
        if (actors.size() > MOST_ACTORS) {
            actors.remove(actors.keySet().iterator().next());
        }
        return kept;
    }
}
