package effectledger.replay.tables;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files of release 0.1.0, which gave each match its own: {@code <digest of its id>-<first seq>.parquet}. They stay
 * until their match is exported again, since what they lack can only be had from its events.
 */
final class OlderFiles {
    static final List<Table<?>> LACKED_TABLES = List.of(Tables.SET_BY_CALLER, Tables.ROLLS, Tables.RESULTS);

    private static final Pattern LACKED_NAMES =
            Pattern.compile("(?i)\\b(set_by_caller|rolls|results|suspect|suspect_player|favours)\\b");
    private static final Pattern NAME = Pattern.compile("([0-9a-f-]{36})-\\d+\\.parquet");

    private final Map<String, List<Path>> byDigest = new HashMap<>();
    private final List<Path> findings = new ArrayList<>();

    OlderFiles(Path folder) throws IOException {
        for (Table<?> table : Tables.ALL) {
            for (Path file : ExportPaths.files(folder.resolve(table.name()))) {
                Matcher name = NAME.matcher(file.getFileName().toString());
                if (name.matches()) {
                    byDigest.computeIfAbsent(name.group(1), digest -> new ArrayList<>())
                            .add(file);
                    if (table.equals(Tables.FINDINGS)) {
                        findings.add(file);
                    }
                }
            }
        }
    }

    /** What to tell someone whose query asks an export for what some of its matches lack. */
    static Optional<String> caveat(Path folder, String query) throws IOException {
        Matcher lacked = LACKED_NAMES.matcher(query);
        int matches = lacked.find() ? new OlderFiles(folder).byDigest.size() : 0;
        return matches == 0
                ? Optional.empty()
                : Optional.of("An older version exported " + matches + " of the matches here, without \""
                        + lacked.group() + "\". Export them to this folder again to fill that in.");
    }

    boolean holds(String match) {
        return byDigest.containsKey(digest(match));
    }

    /** Forgets the match's files, and returns them for removal. */
    List<Path> take(String match) {
        List<Path> files = byDigest.remove(digest(match));
        return files == null ? List.of() : files;
    }

    /** Most readers take a table's columns from one of its files, so these get the later columns as nulls. */
    void widenFindings(Database database, Staging staging) throws IOException {
        if (findings.isEmpty()) {
            return;
        }
        List<String> narrow = database.rows(
                row -> row.getString(1),
                "SELECT file_name FROM parquet_schema(" + ExportPaths.list(findings)
                        + ") GROUP BY ALL HAVING NOT bool_or(name = 'suspect')");
        for (String name : narrow) {
            Path file = Path.of(name);
            String rows = Tables.FINDINGS.withEveryColumn(ExportPaths.scan(List.of(file)));
            database.copy("SELECT * EXCLUDE (\"day\") FROM " + rows, staging.stage(file));
        }
        staging.commit();
    }

    private static String digest(String match) {
        return UUID.nameUUIDFromBytes(match.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
