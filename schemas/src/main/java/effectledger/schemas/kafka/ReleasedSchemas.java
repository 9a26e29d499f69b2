package effectledger.schemas.kafka;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;

/** The schemas of every release, from {@code released/1.avsc}, {@code 2.avsc} and so on: each a union of its types. */
final class ReleasedSchemas {
    private ReleasedSchemas() {}

    /** Each named type of each release, oldest release first. */
    static List<Schema> all() {
        List<Schema> types = new ArrayList<>();
        for (int release = 1; ; release++) {
            try (InputStream in = ReleasedSchemas.class.getResourceAsStream("released/" + release + ".avsc")) {
                if (in == null) {
                    return types;
                }
                types.addAll(new Schema.Parser().parse(in).getTypes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static List<Schema> versionsOf(String fullName) {
        return all().stream()
                .filter(schema -> schema.getFullName().equals(fullName))
                .toList();
    }
}
