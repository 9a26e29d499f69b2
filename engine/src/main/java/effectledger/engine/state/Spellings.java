package effectledger.engine.state;

import effectledger.engine.encoding.StoredSizes;
import effectledger.schemas.NameKind;
import effectledger.schemas.Spelling;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The names that a recorded match has used, each as it was first spelled. */
public final class Spellings {
    private final List<Spelling> inOrder = new ArrayList<>();
    private final Map<NameKind, Map<String, String>> byKind = new EnumMap<>(NameKind.class);

    /** A game nearly always spells a name as it did before, which a hash finds sooner. */
    private final Map<NameKind, Map<String, String>> exact = new EnumMap<>(NameKind.class);

    private final Map<NameKind, Integer> bytes = new EnumMap<>(NameKind.class);

    /** The first spelling of a name in any letter case; null if the match has not used it. */
    public @Nullable String find(NameKind kind, String name) {
        String same = exact.getOrDefault(kind, Map.of()).get(name);
        return same != null ? same : byKind.getOrDefault(kind, Map.of()).get(name);
    }

    public boolean isEmpty() {
        return inOrder.isEmpty();
    }

    /** What the names of a kind take when stored. */
    public int bytes(NameKind kind) {
        return bytes.getOrDefault(kind, 0);
    }

    /** Oldest first. */
    public List<Spelling> all() {
        return List.copyOf(inOrder);
    }

    public void add(Spelling spelling) {
        Map<String, String> names =
                byKind.computeIfAbsent(spelling.getKind(), kind -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
        if (names.putIfAbsent(spelling.getName(), spelling.getName()) == null) {
            inOrder.add(spelling);
            exact.computeIfAbsent(spelling.getKind(), kind -> new HashMap<>())
                    .put(spelling.getName(), spelling.getName());
            bytes.merge(spelling.getKind(), StoredSizes.text(spelling.getName()), Integer::sum);
        }
    }
}
