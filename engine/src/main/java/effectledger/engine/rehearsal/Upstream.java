package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;

import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who is on a stage: a command's own actors, and those whose values reach them through effects that follow their
 * sources. Auras can chain every actor of a match to the rest, so the others are there only in part where that changes
 * nothing: with the attributes that can reach another actor, and the instances that modify those.
 */
final class Upstream {
    /** How far a chain of effects that follow their sources is traced. What lies beyond is doubted. */
    private static final int MOST = 32;

    /** By id, the cast first. */
    final Map<String, RecordedActor> actors = new LinkedHashMap<>();

    private final MatchInPlay real;
    private final KeptActors kept;

    /** Those beside the cast that any chain leads to, nearest first. */
    private final Map<String, FoldedActor> traced = new LinkedHashMap<>();

    /** If not, no chain is too long, and nobody on one could make a difference. */
    private final boolean tracesChains;

    private boolean inPart;

    /** @param newcomers who must be there whole, if at all */
    Upstream(KeptActors kept, Collection<RecordedActor> cast, Set<String> newcomers) {
        this.kept = kept;
        real = kept.real();
        inPart = real.book.sourcesCanBeReadInPart();
        for (RecordedActor actor : cast) {
            if (!actor.stale()) {
                actors.put(actor.id, actor);
            }
        }
        inPart &= actors.values().stream().allMatch(Upstream::agreesOnSources);
        tracesChains = real.state.actorCount() > MOST
                || (inPart
                        && (!actors.keySet().containsAll(newcomers)
                                || real.state.anyActor(FoldedActor::hasSuspendedCurrents)));
        if (tracesChains) {
            trace();
            inPart &= Collections.disjoint(traced.keySet(), newcomers);
        }
        List<RecordedActor> followers = new ArrayList<>(actors.values());
        for (int next = 0; next < followers.size(); next++) {
            addSourcesOf(followers.get(next), followers);
        }
    }

    private void trace() {
        List<FoldedActor> found = new ArrayList<>();
        for (RecordedActor actor : actors.values()) {
            actor.instanceNotes.values().forEach(notes -> trace(notes, found));
        }
        for (int next = 0; next < found.size(); next++) {
            real.heartbeat.step();
            for (FoldedInstance instance : found.get(next).instances) {
                trace(instance.notes(), found);
            }
        }
    }

    private void trace(@Nullable InstanceNotes notes, List<FoldedActor> found) {
        String id = followedBy(notes);
        if (id == null || traced.containsKey(id) || traced.size() == MOST) {
            return;
        }
        FoldedActor source = newSource(id);
        if (source != null) {
            traced.put(id, source);
            found.add(source);
            // Any Current in dispute, on whomever, earns a command a second hearing.
            inPart &= !source.hasSuspendedCurrents();
        }
    }

    private void addSourcesOf(RecordedActor follower, List<RecordedActor> followers) {
        for (InstanceNotes notes : follower.instanceNotes.values()) {
            String id = followedBy(notes);
            FoldedActor source = id == null ? null : tracesChains ? traced.remove(id) : newSource(id);
            if (source != null) {
                RecordedActor upstream =
                        inPart ? kept.asASource(source) : new RecordedActor(source, real.state, real.book);
                if (!inPart && follower.readsCurrentsAsRuled()) {
                    upstream.readCurrentsAsRuled();
                }
                actors.put(upstream.id, upstream);
                followers.add(upstream);
            }
        }
    }

    private @Nullable FoldedActor newSource(String id) {
        FoldedActor source = actors.containsKey(id) ? null : real.state.actor(id);
        return source == null || real.state.isStale(source) ? null : source;
    }

    /** A tick reads and writes the source that the rules noted. Unless that is the game's too, it is not cast. */
    private static boolean agreesOnSources(RecordedActor actor) {
        for (InstanceState instance : actor.instances()) {
            InstanceNotes notes = actor.notes(instance);
            if (notes != null
                    && !Objects.equals(
                            specOf(notes).getSource(),
                            instance.getApplication().getSpec().getSource())) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable String followedBy(@Nullable InstanceNotes notes) {
        Spec spec = notes == null ? null : specOf(notes);
        return spec != null && spec.getFollowsSource() ? requireNonNull(spec.getSource()) : null;
    }

    private static Spec specOf(InstanceNotes notes) {
        return InstanceNoting.applied(notes).getApplication().getSpec();
    }
}
