package effectledger.engine;

import effectledger.schemas.Spec;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The index of who reads whom: for each source, the instances on other actors that read it live. */
final class Followers {
    private final Map<String, NavigableMap<Long, Instance>> bySource = new HashMap<>();

    /** Oldest first. */
    Collection<Instance> of(Actor source) {
        NavigableMap<Long, Instance> followers = bySource.get(source.id());
        return followers == null ? List.of() : followers.values();
    }

    void add(Instance instance) {
        String source = followed(instance);
        if (source != null) {
            bySource.computeIfAbsent(source, id -> new TreeMap<>()).put(instance.number(), instance);
        }
    }

    void remove(Instance instance) {
        String source = followed(instance);
        if (source != null) {
            bySource.computeIfPresent(source, (id, followers) -> {
                followers.remove(instance.number());
                return followers.isEmpty() ? null : followers;
            });
        }
    }

    private static @Nullable String followed(Instance instance) {
        Spec spec = instance.spec();
        return spec.getFollowsSource() && !instance.owner.id().equals(spec.getSource()) ? spec.getSource() : null;
    }
}
