package effectledger.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import effectledger.formats.commands.CommandReader;
import effectledger.formats.json.CommandJson;
import effectledger.formats.scenario.ScenarioRunner;
import effectledger.formats.source.BadInput;
import effectledger.formats.wow.ImportSummary;
import effectledger.formats.wow.ImportedMatch;
import effectledger.formats.wow.WowImport;
import effectledger.schemas.EventType;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damages good files at random. Each must be read, or refused in plain words; any other exception fails the test. */
class DamagedInputTest {
    private static final int ROUNDS = Integer.getInteger("effectledger.mutations", 400);
    private static final List<String> INSERTS = List.of(
            "\"",
            "\\",
            ",",
            ":",
            "{",
            "}",
            "[",
            "]",
            "\n",
            "\r",
            "\0",
            "\u001b[2J",
            "-",
            "-1",
            "0",
            ".",
            "null",
            "nil",
            "1e999999999",
            "9223372036854775807",
            "NaN",
            "\\ud800",
            "😀",
            "\u2028",
            "x".repeat(300),
            "[".repeat(100));

    @TempDir
    Path folder;

    private int imports;

    @Test
    void commandsThatAreReadCanBeWrittenAndReadAgain() throws IOException {
        damage("examples/arena/cheating.jsonl", 5 * ROUNDS, file -> CommandReader.readAll(file, "arena")
                .forEach(command ->
                        assertThat(CommandJson.parse(CommandJson.text(command))).isEqualTo(command)));
    }

    @Test
    void whateverALogImportsAsRunsWithNoRefusal() throws IOException {
        damage("formats/src/test/resources/wow/lair.txt", ROUNDS, file -> {
            ImportSummary summary = WowImport.run(file, folder.resolve("out" + imports++), bytes -> {});
            for (ImportedMatch match : summary.matches()) {
                Played fight = assertDoesNotThrow(() -> FightsOnDisk.play(match.file(), summary.rules()));
                assertThat(fight.events(EventType.Refused)).isEmpty();
            }
        });
    }

    @Test
    void scenariosPassFailOrAreRefused() throws IOException {
        damage("scenarios/08-abilities.yaml", ROUNDS, ScenarioRunner::run);
    }

    private void damage(String sample, int rounds, Consumer<Path> read) throws IOException {
        String clean = Files.readString(Checkout.ROOT.resolve(sample));
        Path file = folder.resolve("damaged");
        int refused = 0;
        for (int seed = 0; seed < rounds; seed++) {
            Files.write(file, damaged(clean, new Random(seed * 0x9E3779B97F4A7C15L)));
            try {
                read.accept(file);
            } catch (BadInput e) {
                refused++;
                assertThat(e.getMessage())
                        .as("seed %d", seed)
                        .startsWith(file.toString())
                        .doesNotContain("Exception", "\u001b", "Feature");
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
        assertThat(refused).as("some are read and some refused").isBetween(1, rounds - 1);
    }

    private static byte[] damaged(String clean, Random random) {
        StringBuilder text = new StringBuilder(clean);
        for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
            int from = random.nextInt(text.length());
            int to = Math.min(text.length(), from + random.nextInt(random.nextBoolean() ? 3 : 200));
            switch (random.nextInt(8)) {
                case 0 -> text.setLength(from);
                case 1, 2 -> text.delete(from, to);
                case 3 -> text.insert(random.nextInt(text.length()), text.substring(from, to));
                case 4 -> text.replace(from, to, INSERTS.get(random.nextInt(INSERTS.size())));
                default -> text.insert(from, INSERTS.get(random.nextInt(INSERTS.size())));
            }
        }
        byte[] bytes = text.toString().getBytes(UTF_8);
        if (bytes.length > 0 && random.nextInt(10) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return bytes;
    }
}
