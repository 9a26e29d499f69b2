package effectledger.engine;

import effectledger.schemas.AttributeValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which attributes an actor has, and where in its arrays. Actors of one kind share one. */
final class Layout {
    static final int ABSENT = -1;

    final List<String> names;
    final int bytes;
    private final Map<String, Integer> slots = new HashMap<>();

    Layout(List<String> names) {
        this.names = names;
        bytes = Sizes.numbered(names);
        for (int slot = 0; slot < names.size(); slot++) {
            slots.put(names.get(slot), slot);
        }
    }

    static List<String> namesOf(List<AttributeValue> attributes) {
        return attributes.stream().map(AttributeValue::getAttribute).toList();
    }

    int slot(String attribute) {
        return slots.getOrDefault(attribute, ABSENT);
    }
}
