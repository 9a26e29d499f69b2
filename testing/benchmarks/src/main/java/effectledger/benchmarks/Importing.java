package effectledger.benchmarks;

import static effectledger.testkit.unreal.Stored.stored;

import effectledger.formats.json.Json;
import effectledger.testkit.unreal.Engine;
import effectledger.testkit.unreal.Fields;
import effectledger.testkit.unreal.Stored;
import effectledger.testkit.unreal.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** The time and the memory of {@code import unreal}, through the real launcher, on a project of mostly other assets. */
final class Importing {
    private static final int EFFECTS = 500;
    private static final int ASSETS_IN_A_FOLDER = 100;
    private static final int NAMES_IN_AN_ASSET = 100;
    private static final int ONE_BLUEPRINT_IN = 10;

    private Importing() {}

    static void measure(Path folder, int assets, Figures all) throws IOException, InterruptedException {
        Path project = write(new TestProject(folder.resolve("project"), Engine.UE_5_6), assets);
        Path printed = folder.resolve("import.json");
        for (Figures figures : all.rounds()) {
            long start = System.nanoTime();
            Process ledger = Launching.ledger("import", "unreal", project, "--out", folder.resolve("rules"), "--json")
                    .redirectOutput(printed.toFile())
                    .start();
            long peakBytes = 0;
            while (!ledger.waitFor(20, TimeUnit.MILLISECONDS)) {
                peakBytes = Math.max(peakBytes, peakResidentBytes(ledger));
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            JsonNode summary = Json.MAPPER.readTree(printed);
            if (summary.path("whole").asInt(0) != EFFECTS
                    || summary.path("assets").asInt(0) != EFFECTS + assets
                    || !summary.path("leftOut").isEmpty()) {
                throw new IOException("The import did not read the whole project.");
            }
            figures.add("importSeconds", seconds);
            if (peakBytes > 0) {
                figures.add("importPeakResidentMb", peakBytes / 1e6);
            }
        }
    }

    private static Path write(TestProject project, int assets) {
        Stored many = stored();
        for (int name = 0; name < NAMES_IN_AN_ASSET; name++) {
            many.flag("bSettingOfAnAsset" + name, true);
        }
        for (int asset = 0; asset < assets; asset++) {
            String path = "/Game/Art/Set" + asset / ASSETS_IN_A_FOLDER + "/Asset" + asset;
            if (asset % ONE_BLUEPRINT_IN == 0) {
                project.blueprint(path, "/Script/Game.Prop", many);
            } else {
                project.asset(path, "Texture2D", many);
            }
        }
        for (int effect = 0; effect < EFFECTS; effect++) {
            project.effect("/Game/Effects/GE_" + effect, Fields.lasts(5).and(Fields.adds("Vitals.Armor", effect)));
        }
        return project.folder();
    }

    /** Linux keeps the peak; elsewhere, and once the process has gone, it is unknown and 0. */
    private static long peakResidentBytes(Process process) {
        try {
            List<String> status = Files.readAllLines(Path.of("/proc", String.valueOf(process.pid()), "status"));
            return status.stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
                    .sum();
        } catch (IOException e) {
            return 0;
        }
    }
}
