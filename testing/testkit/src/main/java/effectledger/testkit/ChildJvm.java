package effectledger.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A main class in a JVM of its own, on the tests' class path, with flags that favour a quick start. */
public final class ChildJvm {
    private ChildJvm() {}

    public static ProcessBuilder running(Class<?> main, List<String> flags, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=192m",
                "-XX:+UseSerialGC",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-Xmx1g",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(flags);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** The flag for one of slf4j's levels, or {@code off}. */
    public static List<String> logging(String level) {
        return List.of("-Dorg.slf4j.simpleLogger.defaultLogLevel=" + level);
    }
}
