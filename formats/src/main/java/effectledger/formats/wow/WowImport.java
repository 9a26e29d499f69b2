package effectledger.formats.wow;

import effectledger.engine.Limits;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Problem;
import effectledger.formats.source.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Translates a World of Warcraft combat log into {@code rules.yaml} and one command file for each fight.
 *
 * <p>Two readers go through the log, one a fight ahead of the other, because a unit acts before the log first gives
 * its health. Memory grows with the units of one fight, never with its lines. The same log always gives the same bytes.
 */
public final class WowImport {
    private static final int MOST_WARNINGS = 10;
    private static final int MOST_KINDS = 500;
    private static final int LINES_BETWEEN_PROGRESS = 1024;

    private record Cursor(LogReader reader, JoinedLines lines) {}

    private final Path log;
    private final Path folder;
    private final Path rulesFile;
    private final LongConsumer progress;
    private final WowRules rules = new WowRules();
    private final List<ImportedMatch> matches = new ArrayList<>();
    private final SortedMap<String, Long> unused = new TreeMap<>();
    private final List<Problem> warnings = new ArrayList<>();
    private long warningCount;
    private @Nullable String rulesName;

    private WowImport(Path log, Path folder, LongConsumer progress) {
        this.log = log;
        this.folder = folder;
        this.rulesFile = folder.resolve("rules.yaml");
        this.progress = progress;
    }

    /**
     * Imports a log, gzipped or not, into a folder, which it makes if need be.
     *
     * @param progress told now and then how many of the file's bytes are done
     * @throws BadInput if the log cannot be read or holds no combat, or the folder holds other rules
     */
    public static ImportSummary run(Path log, Path folder, LongConsumer progress) {
        if (Files.exists(log) && !Files.isRegularFile(log)) {
            throw new BadInput(Place.of(log.toString()), "this is not a file. Name a log such as WoWCombatLog.txt.");
        }
        try {
            return new WowImport(log, folder, progress).run();
        } catch (IOException | UncheckedIOException e) {
            throw new BadInput(
                    Place.of(folder.toString()), "cannot write here (" + e.getMessage() + "). Choose another folder.");
        }
    }

    private ImportSummary run() throws IOException {
        try (LogReader scout = new LogReader(log, problem -> {}, problem -> {});
                LogReader reader = new LogReader(log, this::unreadable, this::warn)) {
            JoinedLines ahead = new JoinedLines(scout);
            Cursor lines = new Cursor(reader, new JoinedLines(reader));
            Backstory backstory = new Backstory();
            Stretch stretch;
            while ((stretch = Stretch.survey(ahead, backstory)) != null) {
                if (stretch.isCombat()) {
                    writeMatch(stretch, lines);
                } else {
                    readThrough(stretch.lastLine(), lines, line -> false);
                }
            }
            readThrough(Long.MAX_VALUE, lines, line -> false);
            if (rulesName == null) {
                throw noCombat();
            }
            Files.writeString(rulesFile, rules.yaml(rulesName));
            if (warningCount > MOST_WARNINGS) {
                warnings.add(new Problem(
                        Place.of(log.toString()), "and " + (warningCount - MOST_WARNINGS) + " more such lines."));
            }
            return new ImportSummary(
                    rulesFile, List.copyOf(matches), reader.linesRead(), unused, List.copyOf(warnings));
        }
    }

    private void writeMatch(Stretch stretch, Cursor lines) throws IOException {
        if (rulesName == null) {
            // Each log has effects of its own. Under one shared name, a start could find another log's rules.
            rulesName = "wow-" + stretch.fingerprint();
            claimFolder(rulesName);
        }
        try (MatchFile file = new MatchFile(stretch, rulesName, folder)) {
            Translator translator = new Translator(stretch, file, rules);
            translator.setTheScene();
            readThrough(stretch.lastLine(), lines, translator::translate);
            matches.add(file.end());
        }
    }

    private void readThrough(long lastLine, Cursor cursor, Predicate<Line> use) {
        JoinedLines lines = cursor.lines;
        for (Line line = lines.peek(); line != null && line.number() <= lastLine; line = lines.peek()) {
            lines.skip();
            if (!use.test(line)) {
                countUnused(line.kind());
            }
            if (rules.effectCount() > Limits.EFFECTS) {
                throw new BadInput(
                        cursor.reader.place(line.number()),
                        "the log has more spells than the " + Limits.EFFECTS
                                + " effects that rules may hold. Split it.");
            }
            if (line.number() % LINES_BETWEEN_PROGRESS == 0) {
                progress.accept(cursor.reader.bytesRead());
            }
        }
        progress.accept(cursor.reader.bytesRead());
    }

    private void claimFolder(String name) throws IOException {
        Files.createDirectories(folder);
        if (!Files.exists(rulesFile)) {
            return;
        }
        try (BufferedReader existing = TextFile.open(rulesFile)) {
            if (!WowRules.nameLine(name).equals(existing.readLine())) {
                throw new BadInput(
                        Place.of(rulesFile.toString()),
                        "these rules are another import's, and would be lost. Import into a folder of its own.");
            }
        }
    }

    private void unreadable(Problem problem) {
        countUnused("unreadable");
        warn(problem);
    }

    private void warn(Problem problem) {
        if (++warningCount <= MOST_WARNINGS) {
            warnings.add(problem);
        }
    }

    private void countUnused(String kind) {
        unused.merge(unused.size() < MOST_KINDS || unused.containsKey(kind) ? kind : "other", 1L, Long::sum);
    }

    private BadInput noCombat() {
        List<Problem> problems = new ArrayList<>(warnings.subList(0, Math.min(1, warnings.size())));
        problems.add(new Problem(
                Place.of(log.toString()),
                "found no damage, healing or fight. Name a combat log, such as Logs/WoWCombatLog.txt."));
        return new BadInput(problems);
    }
}
