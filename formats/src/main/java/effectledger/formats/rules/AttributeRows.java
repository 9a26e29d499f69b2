package effectledger.formats.rules;

import effectledger.formats.source.Problem;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.unreal.AttributeTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Declares attributes, which alone may be declared twice: by a table's row, and by keys that add to that row. */
final class AttributeRows {
    private final Names attributes;
    private final Map<String, AttributeTable.Row> rows = new HashMap<>();
    private final Map<String, Value> additions = new HashMap<>();
    private final Set<String> withUnusedBounds = new HashSet<>();

    AttributeRows(Names attributes) {
        this.attributes = attributes;
    }

    /** Declares a row of a table. {@code bounds} is the include's key of that name. */
    void declare(AttributeTable.Row row, Value bounds) {
        String folded = Names.fold(row.name());
        Entry entry = row.asEntry(bounds.truth(false));
        Names.Declaration earlier = attributes.find(row.name());
        if (earlier != null && !rows.containsKey(folded)) {
            additions.put(folded, new Value(bounds.problems(), earlier.body().owner(), row.name(), entry.value()));
        } else {
            attributes.declare(bounds, entry);
        }
        rows.put(folded, row);
        if (!bounds.present() && row.hasOwnBounds()) {
            withUnusedBounds.add(folded);
        }
    }

    void declareAll(Value section) {
        for (Entry entry : section.entries()) {
            String folded = Names.fold(entry.key().strip());
            Names.Declaration row = attributes.find(folded);
            if (row != null && rows.containsKey(folded) && !additions.containsKey(folded)) {
                additions.put(folded, new Value(section.problems(), row.body().owner(), row.name(), entry.value()));
            } else {
                attributes.declare(section, entry);
            }
        }
    }

    /** An attribute's keys: those of the rules, over those of its row. */
    Fields fieldsOf(Names.Declaration attribute) {
        String folded = Names.fold(attribute.name());
        Fields fields = attribute.body().fields(Shape.ATTRIBUTE);
        AttributeTable.Row row = rows.get(folded);
        Value addition = additions.get(folded);
        if (row != null && addition != null) {
            Fields other = addition.fields(Shape.ATTRIBUTE);
            boolean rowCameFirst = attribute.place().equals(row.place());
            Fields own = rowCameFirst ? other : fields;
            own.inherit(rowCameFirst ? fields : other);
            fields = own;
        }
        if (row != null && withUnusedBounds.contains(folded) && !fields.has("min") && !fields.has("max")) {
            attribute.body().problems().warn(new Problem(
                    row.place(),
                    "attribute " + attribute.name() + ": the table's bounds, " + row.min() + " and " + row.max()
                            + ", are unused, as in Unreal. Give the include \"bounds: true\" to apply them,"
                            + " or \"bounds: false\" if this is meant."));
        }
        return fields;
    }
}
