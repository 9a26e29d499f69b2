package effectledger.testkit;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's files, which lie outside the repository. A test {@link Needs} the one that it asks for. */
public final class RealData {
    private RealData() {}

    public static Path combatLog(String name) {
        return present("wow", name + ".txt.gz");
    }

    public static Path unrealExport(String file) {
        return present("unreal", file);
    }

    public static Path unrealProject(String name) {
        return present("unreal-projects", name);
    }

    private static Path present(String folder, String name) {
        Path file = Path.of(System.getProperty("effectledger.realData"), folder, name);
        Needs.needs(Files.exists(file), "other people's data at " + file);
        return file;
    }
}
