package effectledger.engine.state;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.rules.CompiledRulebook;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.Spec;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The specs that {@code makeSpec} keeps, each until the clock passes its lifetime. */
final class HeldSpecs {
    final SourceFollowers<String, HeldSpec> followers = new SourceFollowers<>();
    private final NavigableMap<String, HeldSpec> byId = new TreeMap<>();
    private final NavigableSet<HeldSpec> byExpiry =
            new TreeSet<>(Comparator.comparingLong(HeldSpec::getExpiresAtMicros).thenComparing(HeldSpec::getId));
    private final UnsavedIds unsaved = new UnsavedIds();

    // A fold has no rules, so the size is kept up only once a decision has asked for it.
    private @Nullable CompiledRulebook weighedBy;
    private long bytes;

    /** The spec, if it can still be applied at that time. */
    @Nullable
    HeldSpec get(String id, long nowMicros) {
        HeldSpec held = byId.get(id);
        return held == null || held.getExpiresAtMicros() < nowMicros ? null : held;
    }

    List<HeldSpec> all() {
        return List.copyOf(byId.values());
    }

    int count() {
        return byId.size();
    }

    /** What they count towards the limit on the match's state. */
    long bytes(CompiledRulebook book) {
        if (weighedBy == null) {
            weighedBy = book;
            byId.values().forEach(held -> bytes += weight(held));
        }
        return bytes;
    }

    void restore(HeldSpec held) {
        index(held);
        unsaved.restored(held.getId());
    }

    void put(HeldSpec held) {
        index(held);
        unsaved.changed(held.getId());
    }

    void dropExpired(long nowMicros) {
        while (!byExpiry.isEmpty() && byExpiry.first().getExpiresAtMicros() < nowMicros) {
            HeldSpec expired = byExpiry.first();
            unindex(expired);
            byId.remove(expired.getId());
            unsaved.gone(expired.getId());
        }
    }

    void drainChanges(Consumer<HeldSpec> changed, Consumer<String> gone) {
        unsaved.drain(byId, changed, gone);
    }

    private void index(HeldSpec held) {
        HeldSpec replaced = byId.put(held.getId(), held);
        if (replaced != null) {
            unindex(replaced);
        }
        byExpiry.add(held);
        bytes += weight(held);
        followers.add(followingSpec(held), held.getId(), held);
    }

    private int weight(HeldSpec held) {
        return weighedBy == null ? 0 : MatchSize.of(held, weighedBy);
    }

    private void unindex(HeldSpec held) {
        bytes -= weight(held);
        byExpiry.remove(held);
        followers.remove(followingSpec(held), held.getId());
    }

    /** In a recorded match only the rules' spec can say whether it reads its source live. */
    private static Spec followingSpec(HeldSpec held) {
        return requireNonNullElse(held.getRuled(), held.getSpec());
    }
}
