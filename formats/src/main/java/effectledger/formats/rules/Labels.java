package effectledger.formats.rules;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Names that need no declaration, such as signals and cues. Each keeps the spelling that it was first given. */
final class Labels {
    private final Map<String, String> spellings = new LinkedHashMap<>();

    String resolve(Value label) {
        return resolve(label.name(""));
    }

    String resolve(String label) {
        return spellings.computeIfAbsent(Names.fold(label), folded -> label);
    }

    boolean has(String label) {
        return spellings.containsKey(Names.fold(label));
    }

    Collection<String> all() {
        return spellings.values();
    }
}
