package effectledger.replay;

import effectledger.schemas.FightEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;

/** Reads and writes fight files with nothing but Avro's own classes, as a stranger's tool would. */
public final class AvroTool {
    private AvroTool() {}

    public static List<FightEntry> read(Path file) throws IOException {
        List<FightEntry> entries = new ArrayList<>();
        try (var reader = new DataFileReader<>(file.toFile(), new SpecificDatumReader<>(FightEntry.class))) {
            reader.forEach(entries::add);
        }
        return entries;
    }

    public static Path rewrite(Path file, Consumer<List<FightEntry>> edit) throws IOException {
        List<FightEntry> entries = read(file);
        edit.accept(entries);
        Path copy = file.resolveSibling("rewritten.fight");
        try (var writer = new DataFileWriter<>(new SpecificDatumWriter<>(FightEntry.class))) {
            writer.create(FightEntry.getClassSchema(), copy.toFile());
            for (FightEntry entry : entries) {
                writer.append(entry);
            }
        }
        return copy;
    }
}
