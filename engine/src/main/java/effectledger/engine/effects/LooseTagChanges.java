package effectledger.engine.effects;

import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.TagCount;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The counts of the loose tags that a command changes. Removing one that is not held does nothing. */
public final class LooseTagChanges {
    private final @Nullable FoldedActor actor;
    private final UnaryOperator<String> spelling;
    private final Map<String, Integer> counts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param actor null if it is yet to be spawned */
    public LooseTagChanges(@Nullable FoldedActor actor, UnaryOperator<String> spelling) {
        this.actor = actor;
        this.spelling = spelling;
    }

    public LooseTagChanges clear() {
        if (actor != null) {
            actor.looseTags().forEach(tag -> counts.put(tag, 0));
        }
        return this;
    }

    public LooseTagChanges add(List<String> tags) {
        tags.forEach(tag -> counts.put(spelling.apply(tag), (int) Math.min(count(tag) + 1L, Integer.MAX_VALUE)));
        return this;
    }

    public LooseTagChanges remove(List<String> tags) {
        for (String tag : tags) {
            if (count(tag) > 0) {
                counts.put(spelling.apply(tag), count(tag) - 1);
            }
        }
        return this;
    }

    /** As an event lists them. */
    public List<TagCount> counts() {
        return FoldedActor.counted(counts);
    }

    /** The bytes of the tags that the actor did not hold. */
    public int growthBytes() {
        List<String> gained = counts.keySet().stream()
                .filter(tag -> count(tag) > 0 && held(tag) == 0)
                .toList();
        return gained.isEmpty() ? 0 : StoredSizes.numbered(gained);
    }

    private int count(String tag) {
        return counts.getOrDefault(tag, held(tag));
    }

    private int held(String tag) {
        return actor == null ? 0 : actor.looseTagCount(tag);
    }
}
