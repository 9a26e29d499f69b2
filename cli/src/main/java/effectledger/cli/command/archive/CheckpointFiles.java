package effectledger.cli.command.archive;

import effectledger.archive.proof.ManifestCheckpoint;
import effectledger.cli.terminal.Failure;
import effectledger.formats.source.TextFile;
import effectledger.formats.source.Wording;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads what {@code ledger checkpoint} printed, once or many times over, as text or as JSON. */
final class CheckpointFiles {
    private static final int LARGEST_BYTES = 1 << 20;
    private static final String MAKE_ONE = " Make one with: ledger checkpoint > FILE";

    private CheckpointFiles() {}

    static List<ManifestCheckpoint> read(List<Path> files) {
        List<ManifestCheckpoint> all =
                files.stream().flatMap(file -> read(file).stream()).distinct().toList();
        if (all.size() > ManifestCheckpoint.MOST_AT_ONCE) {
            throw Failure.badInput(
                    "These are %d checkpoints, and %d can be given at once. Give the oldest and the newest, at least."
                            .formatted(all.size(), ManifestCheckpoint.MOST_AT_ONCE));
        }
        return all;
    }

    private static List<ManifestCheckpoint> read(Path file) {
        byte[] bytes = TextFile.head(file, LARGEST_BYTES + 1);
        if (bytes.length > LARGEST_BYTES) {
            throw Failure.badInput(file + ": this is too large to be a checkpoint." + MAKE_ONE);
        }
        String text = TextFile.decode(file.toString(), bytes).strip();
        if (text.isEmpty()) {
            throw Failure.badInput(file + ": the file is empty." + MAKE_ONE);
        }
        return (text.startsWith("{") ? briefsOfJson(file, text) : text.lines().filter(line -> !line.isBlank()))
                .map(line -> ManifestCheckpoint.parse(line)
                        .orElseThrow(() -> Failure.badInput(
                                file + ": " + Wording.quote(line) + " is not a checkpoint." + MAKE_ONE)))
                .toList();
    }

    private static Stream<String> briefsOfJson(Path file, String text) {
        try {
            return JsonMapper.shared().readerFor(JsonNode.class).<JsonNode>readValues(text).readAll().stream()
                    .map(json -> json.path("parts").asString("") + ":"
                            + json.path("hash").asString(""));
        } catch (JacksonException e) {
            throw Failure.badInput(file + ": this is not the JSON of a checkpoint." + MAKE_ONE);
        }
    }
}
