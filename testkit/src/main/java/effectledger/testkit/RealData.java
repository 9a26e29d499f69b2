package effectledger.testkit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's files, which lie outside the repository. A test that asks for an absent one is skipped. */
public final class RealData {
    private RealData() {}

    public static Path combatLog(String name) {
        return present("wow", name + ".txt.gz");
    }

    public static Path unrealExport(String file) {
        return present("unreal", file);
    }

    private static Path present(String folder, String name) {
        Path file = Path.of(System.getProperty("effectledger.realData"), folder, name);
        assumeTrue(Files.exists(file), "This test reads other people's data, and there is none at " + file);
        return file;
    }
}
