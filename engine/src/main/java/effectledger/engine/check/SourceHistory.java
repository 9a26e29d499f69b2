package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.effects.SpecCopies;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rehearsal.Readability;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Tags;
import effectledger.schemas.Capture;
import effectledger.schemas.Notes;
import effectledger.schemas.PastSource;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an actor was like as a source, for as long as a spec may be in flight. Each entry holds what one command
 * replaced, so the past is found by undoing them in turn.
 */
final class SourceHistory {
    private static final int MOST_ENTRIES = 128;
    private static final int MOST_BYTES = 64 << 10;

    /** @param complete whether the history reaches back over the whole flight */
    record Past(List<Spec> specs, boolean complete) {}

    private SourceHistory() {}

    /** The spec as it would be had it been made at each moment of its flight: each different one, the newest first. */
    static Past specs(Hearing hearing, Effect effect, Spec present, RecordedActor source) {
        long sinceMicros = hearing.match.nowMicros() - effect.flightMicros();
        boolean readsTags = effect.readsSourceTags() || hearing.rules.immuneToSources;
        if (effect.flightMicros() == 0 || (!readsTags && effect.sourceSnapshots.isEmpty())) {
            return new Past(List.of(present), true);
        }
        List<Spec> specs = new ArrayList<>(List.of(present));
        boolean complete = source.isKnownSince(sinceMicros);
        Spec spec = present;
        for (int age = source.past().size() - 1; age >= 0; age--) {
            hearing.match.heartbeat.step();
            PastSource entry = source.past().get(age);
            if (entry.getUntilMicros() < sinceMicros) {
                break;
            }
            spec = SpecCopies.copy(spec);
            spec.setSourceSnapshots(spec.getSourceSnapshots().stream()
                    .map(capture -> undone(capture, entry))
                    .toList());
            if (readsTags && entry.getTags() != null) {
                spec.setSourceTags(Tags.union(Tags.union(entry.getTags(), effect.tags), spec.getContextTags()));
            }
            complete &= !entry.getUnreadable();
            if (!specs.contains(spec)) {
                specs.add(spec);
            }
        }
        return new Past(specs, complete);
    }

    /** Adds to the notes what the command replaced on the actor, if a spec could have captured any of it. */
    static void note(Hearing hearing, RecordedActor actor, Notes notes) {
        CheckedRules rules = hearing.rules;
        if (actor.stale()
                || (rules.sourceSnapshots.isEmpty() && !rules.readsSourceTags)
                || !hearing.mayChangeValues()
                || hearing.before().staged(actor.id) == null
                || hearing.after().staged(actor.id) == null) {
            return;
        }
        PastSource entry = replaced(hearing, actor.id);
        if (entry == null) {
            return;
        }
        int bytes = StoredSizes.ofNotes(entry);
        if (bytes > MOST_BYTES) {
            actor.forgetUntil(entry.getUntilMicros());
            return;
        }
        int kept = 0;
        for (int age = actor.past().size() - 1; age >= 0; age--, kept++) {
            PastSource older = actor.past().get(age);
            bytes += StoredSizes.ofNotes(older);
            if (older.getUntilMicros() < entry.getUntilMicros() - rules.flightMicros) {
                break;
            }
            if (kept + 1 == MOST_ENTRIES || bytes > MOST_BYTES) {
                actor.forgetUntil(older.getUntilMicros());
                break;
            }
        }
        notes.setPast(entry);
        notes.setPastKept(kept);
    }

    private static @Nullable PastSource replaced(Hearing hearing, String id) {
        Stage before = hearing.before();
        Stage after = hearing.after();
        if (before.actor(id).equals(after.actor(id))) {
            return null;
        }
        Map<Attribute, Capture> captures = new LinkedHashMap<>();
        boolean unreadable = false;
        for (CompiledRead read : hearing.rules.sourceSnapshots) {
            Attribute attribute = read.attribute();
            Capture old = captures.containsKey(attribute) ? captures.get(attribute) : before.capture(id, attribute);
            if (old != null && (captures.containsKey(attribute) || !old.equals(after.capture(id, attribute)))) {
                captures.put(attribute, old);
                unreadable |= !Readability.knows(before, id, read)
                        || requireNonNull(before.staged(id)).isDisputed(attribute);
            }
        }
        List<String> tags = before.actor(id).heldTags();
        boolean tagsChanged =
                hearing.rules.readsSourceTags && !tags.equals(after.actor(id).heldTags());
        return captures.isEmpty() && !tagsChanged
                ? null
                : new PastSource(
                        hearing.match.nowMicros(),
                        tagsChanged ? tags : null,
                        List.copyOf(captures.values()),
                        unreadable);
    }

    private static Capture undone(Capture capture, PastSource entry) {
        return entry.getCaptures().stream()
                .filter(old -> old.getAttribute().equals(capture.getAttribute()))
                .findFirst()
                .orElse(capture);
    }
}
