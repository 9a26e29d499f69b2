package effectledger.plumbing.rules;

import static java.util.Objects.requireNonNullElse;

import effectledger.schemas.RulesChunk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where each whole publication lies in the {@code rules} topic. One whose publisher died halfway is never found. */
final class RulesIndex {
    /** A publication's chunks lie between two offsets, perhaps among those of others. */
    record Publication(String id, String hash, long firstOffset, long lastOffset) {}

    private record Partial(long firstOffset, int chunks) {}

    private final Map<String, Partial> partial = new HashMap<>();
    private final Map<String, List<Publication>> byHash = new HashMap<>();
    private final Map<String, String> newestByName = new HashMap<>();
    private final List<RulesPublication> inOrder = new ArrayList<>();

    void add(RulesChunk chunk, long offset, long timestamp) {
        Partial before = requireNonNullElse(partial.remove(chunk.getPublication()), new Partial(offset, 0));
        if (chunk.getIndex() != before.chunks()) {
            return;
        }
        if (chunk.getIndex() + 1 < chunk.getCount()) {
            partial.put(chunk.getPublication(), new Partial(before.firstOffset(), before.chunks() + 1));
            return;
        }
        byHash.computeIfAbsent(chunk.getHash(), hash -> new ArrayList<>())
                .add(new Publication(chunk.getPublication(), chunk.getHash(), before.firstOffset(), offset));
        newestByName.put(fold(chunk.getName()), chunk.getHash());
        inOrder.add(new RulesPublication(chunk.getHash(), fold(chunk.getName()), timestamp));
    }

    List<RulesPublication> inOrder() {
        return List.copyOf(inOrder);
    }

    /** The publications of a version, oldest first. */
    List<Publication> of(String hash) {
        return byHash.getOrDefault(fold(hash), List.of());
    }

    Optional<String> newestNamed(String name) {
        return Optional.ofNullable(newestByName.get(fold(name)));
    }

    private static String fold(String text) {
        return RulesPublication.keyOf(text);
    }
}
