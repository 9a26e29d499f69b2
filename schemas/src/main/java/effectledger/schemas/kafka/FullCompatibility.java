package effectledger.schemas.kafka;

import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** Whether each of two versions of a schema can read what the other wrote. */
public final class FullCompatibility {
    private FullCompatibility() {}

    /** One line for each thing that stands in the way; none if they are fully compatible. */
    public static List<String> problems(Schema earlier, Schema later) {
        return Stream.concat(
                        problems(later, earlier, "old records cannot be read"),
                        problems(earlier, later, "old readers cannot read it"))
                .toList();
    }

    private static Stream<String> problems(Schema reader, Schema writer, String consequence) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                .getResult()
                .getIncompatibilities()
                .stream()
                .map(found -> "%s: %s at %s (%s)"
                        .formatted(consequence, found.getType(), found.getLocation(), found.getMessage()));
    }
}
