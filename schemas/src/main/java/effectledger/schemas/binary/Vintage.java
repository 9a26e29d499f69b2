package effectledger.schemas.binary;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * The version of a schema that some bytes were written with: ours, or a beginning of it, since fields and symbols are
 * only ever appended. No class is ever looked up by a name from a writer's schema.
 */
public final class Vintage {
    /** This version's own. */
    public static final Vintage CURRENT = new Vintage();

    /** The number of fields of each record that had fewer. */
    private final Map<String, Integer> shorter = new HashMap<>();

    private Vintage() {}

    /** Empty if the writer's schema is neither ours nor an earlier form of it. */
    public static Optional<Vintage> of(Schema written, Schema ours) {
        Vintage vintage = new Vintage();
        return vintage.fits(written, ours, new HashSet<>()) ? Optional.of(vintage) : Optional.empty();
    }

    int fieldsOf(Schema record, int ours) {
        return shorter.isEmpty() ? ours : shorter.getOrDefault(record.getFullName(), ours);
    }

    private boolean fits(Schema written, Schema ours, Set<String> seen) {
        if (written.getType() != ours.getType()) {
            return false;
        }
        return switch (ours.getType()) {
            case RECORD ->
                written.getFullName().equals(ours.getFullName())
                        && (!seen.add(ours.getFullName()) || fieldsFit(written.getFields(), ours, seen));
            case UNION ->
                written.getTypes().size() == ours.getTypes().size()
                        && IntStream.range(0, ours.getTypes().size())
                                .allMatch(i -> fits(
                                        written.getTypes().get(i),
                                        ours.getTypes().get(i),
                                        seen));
            case ENUM -> Collections.indexOfSubList(ours.getEnumSymbols(), written.getEnumSymbols()) == 0;
            case FIXED -> written.getFixedSize() == ours.getFixedSize();
            case ARRAY -> fits(written.getElementType(), ours.getElementType(), seen);
            case MAP -> fits(written.getValueType(), ours.getValueType(), seen);
            default -> true;
        };
    }

    private boolean fieldsFit(List<Schema.Field> written, Schema ours, Set<String> seen) {
        if (written.size() < ours.getFields().size()) {
            shorter.put(ours.getFullName(), written.size());
        }
        return written.size() <= ours.getFields().size()
                && ours.getFields().stream()
                        .allMatch(field -> field.pos() < written.size()
                                ? written.get(field.pos()).name().equals(field.name())
                                        && fits(written.get(field.pos()).schema(), field.schema(), seen)
                                : field.hasDefaultValue());
    }
}
