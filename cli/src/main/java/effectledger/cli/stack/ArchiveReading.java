package effectledger.cli.stack;

import effectledger.archive.Archive;
import effectledger.cli.terminal.Failure;
import effectledger.plumbing.settings.ArchiveLocation;
import effectledger.plumbing.settings.ArchiveSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Opens an archive with no server between, for someone who need not trust one. */
public final class ArchiveReading {
    private ArchiveReading() {}

    /** The environment may hold the {@code archive.s3} settings. */
    public static Archive open(String url, Map<String, String> environment) {
        Logs.toStandardError();
        if (url.isBlank()) {
            throw Failure.badInput("--archive is empty. Give a folder, or s3://bucket/prefix.");
        }
        if (ArchiveLocation.parse("--archive", url.strip()) instanceof ArchiveLocation.Folder folder) {
            requireArchive(folder.path());
        }
        Map<String, String> values = SettingSources.read(null, environment);
        values.keySet().removeIf(key -> !key.startsWith("archive.s3."));
        values.put(ArchiveSettings.URL, url);
        return Archive.reading(ArchiveSettings.of(values).orElseThrow());
    }

    private static void requireArchive(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw Failure.badInput(folder + ": there is no such folder. Give the one that archive.url names.");
        }
    }
}
