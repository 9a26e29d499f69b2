package effectledger.schemas;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Every class that the build made from the IDL. */
public final class GeneratedTypes {
    public static final Path MODULE = Path.of(System.getProperty("effectledger.root"), "schemas");

    private GeneratedTypes() {}

    public static List<Class<?>> all() throws IOException, ClassNotFoundException {
        List<Class<?>> types = new ArrayList<>();
        try (Stream<Path> files = Files.list(MODULE.resolve("target/generated-sources/avro/effectledger/schemas"))) {
            for (Path file : files.sorted().toList()) {
                types.add(Class.forName(
                        "effectledger.schemas." + file.getFileName().toString().replace(".java", "")));
            }
        }
        return types;
    }
}
