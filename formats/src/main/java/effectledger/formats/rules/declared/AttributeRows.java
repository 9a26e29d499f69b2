package effectledger.formats.rules.declared;

import effectledger.formats.source.YamlNode;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.unreal.AttributeRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Declares attributes, which alone may be declared twice: by a table's row, and by keys that add to that row. */
public final class AttributeRows {
    /** A row, and the {@code bounds} key of the include that brought it. */
    private record Included(AttributeRow row, RulesValue bounds) {}

    private final DeclaredNames attributes;
    private final Map<String, Included> rows = new HashMap<>();
    private final Map<String, YamlNode> keys = new HashMap<>();

    AttributeRows(DeclaredNames attributes) {
        this.attributes = attributes;
    }

    void declare(AttributeRow row, RulesValue bounds) {
        String folded = DeclaredNames.fold(row.name());
        boolean repeated = rows.putIfAbsent(folded, new Included(row, bounds)) != null;
        if (repeated || !keys.containsKey(folded)) {
            attributes.declare(bounds, new Entry(row.place(), row.name(), row.asKeys(false)));
        }
    }

    void declareAll(RulesValue section) {
        for (Entry entry : section.entries()) {
            String folded = DeclaredNames.fold(entry.key().strip());
            boolean repeated = keys.putIfAbsent(folded, entry.value()) != null;
            if (repeated || !rows.containsKey(folded)) {
                attributes.declare(section, entry);
            }
        }
    }

    void amendAll(RulesValue section) {
        attributes.amendAll(section, Amendment.BY_KEY);
        for (Entry entry : section.entries()) {
            keys.merge(DeclaredNames.fold(entry.key().strip()), entry.value(), Amendment.BY_KEY::of);
        }
    }

    /** An attribute's keys: those of the rules, over those of its row. */
    public RulesMap fieldsOf(DeclaredNames.Declaration attribute) {
        String folded = DeclaredNames.fold(attribute.name());
        RulesValue body = attribute.body();
        Included included = rows.get(folded);
        if (included == null) {
            return body.fields(RuleKeys.ATTRIBUTE);
        }
        AttributeRow row = included.row();
        RulesMap fields = body.with(keys.getOrDefault(folded, new Mapping(row.place(), List.of())))
                .fields(RuleKeys.ATTRIBUTE);
        RulesValue fromTable = body.with(row.asKeys(included.bounds().truth(false)));
        fields.inherit(fromTable.fields(RuleKeys.ATTRIBUTE));
        if (row.hasOwnBounds() && !included.bounds().present() && !fields.has("min") && !fields.has("max")) {
            fromTable.warn("the table's MinValue and MaxValue are unused, as in Unreal. Give the include"
                    + " \"bounds: true\" to apply them, or \"bounds: false\" if this is meant.");
        }
        return fields;
    }
}
