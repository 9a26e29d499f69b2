package effectledger.formats.json;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Wording;
import effectledger.schemas.Op;
import effectledger.schemas.ReportedAbsorb;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedEffect;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.ReportedWrite;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/** The records in a command's lists, such as {@code changes} and {@code effects}. */
final class ReportedItems {
    private ReportedItems() {}

    /** One with its defaults, made without the cost of Avro's builder. */
    static SpecificRecord blank(Schema schema) {
        return switch (schema.getName()) {
            case "ReportedChange" -> new ReportedChange();
            case "ReportedWrite" -> new ReportedWrite("", Op.AddBase, 0f, null);
            case "ReportedModifier" -> new ReportedModifier("", Op.AddBase, 0f, 0);
            case "ReportedAbsorb" -> new ReportedAbsorb();
            case "ReportedEffect" -> blankEffect();
            default -> throw new IllegalStateException("no JSON form for " + schema);
        };
    }

    /** The item's field of that name, in any letter case. {@code path} is the item as a message calls it. */
    static Schema.Field field(SpecificRecord item, String name, String path, Place place) {
        List<Schema.Field> fields = item.getSchema().getFields();
        for (Schema.Field field : fields) {
            if (field.name().equalsIgnoreCase(name)) {
                return field;
            }
        }
        List<String> known = fields.stream().map(Schema.Field::name).toList();
        throw new BadInput(
                place,
                quote(name) + " is not a field of " + quote(path) + "." + Wording.nearMissOrChoices(name, known));
    }

    private static ReportedEffect blankEffect() {
        ReportedEffect effect = new ReportedEffect();
        effect.setSetByCaller(Map.of());
        effect.setMeta(Map.of());
        return effect;
    }
}
