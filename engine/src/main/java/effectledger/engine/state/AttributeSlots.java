package effectledger.engine.state;

import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.schemas.AttributeValue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which attributes an actor has, and where in its arrays. Under rules, actors of one kind share one. */
final class AttributeSlots {
    static final int ABSENT = -1;

    final List<String> names;
    final int bytes;
    private final Map<String, Integer> slots = new HashMap<>();

    // A cache of the slots by position in one version of the rules, which spares deciding the hash table.
    private @Nullable List<Attribute> declared;
    private int[] slotsByPosition = {};
    private int boundedByOthers = -1;

    AttributeSlots(List<String> names) {
        this.names = names;
        bytes = StoredSizes.numbered(names);
        for (int slot = 0; slot < names.size(); slot++) {
            slots.put(names.get(slot), slot);
        }
    }

    static List<String> namesOf(List<AttributeValue> attributes) {
        String[] names = new String[attributes.size()];
        Arrays.setAll(names, slot -> attributes.get(slot).getAttribute());
        return Arrays.asList(names);
    }

    @SuppressWarnings("ReferenceEquality") // The very list stands for its rules.
    int slot(Attribute attribute) {
        if (attribute.declared != declared) {
            declared = attribute.declared;
            slotsByPosition =
                    declared.stream().mapToInt(each -> slot(each.name)).toArray();
        }
        return slotsByPosition[attribute.position];
    }

    /** How many of its attributes have another for a bound. A match is decided under one version of the rules. */
    int boundedByOthers(CompiledRulebook book) {
        if (boundedByOthers < 0) {
            boundedByOthers = (int) book.attributes.inOrder().stream()
                    .filter(attribute -> attribute.isBoundedByAnother() && slot(attribute) != ABSENT)
                    .count();
        }
        return boundedByOthers;
    }

    int slot(String attribute) {
        return slots.getOrDefault(attribute, ABSENT);
    }
}
