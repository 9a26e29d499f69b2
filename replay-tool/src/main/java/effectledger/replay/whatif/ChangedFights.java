package effectledger.replay.whatif;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.replay.file.FightFile;
import effectledger.replay.file.FightWriter;
import effectledger.replay.tables.FightSink;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Gives some tables each fight as it would have been. Only one changed fight is on disk at a time. */
public final class ChangedFights implements FightSink {
    private static final String MARK = "what-if.txt";

    private final FightSink tables;
    private final Plugins plugins;
    private final Change change;
    private WhatIfSummary summary = WhatIfSummary.EMPTY;
    private long ignoredAdoptions;

    public ChangedFights(FightSink tables, Plugins plugins, Change change) {
        this.tables = tables;
        this.plugins = plugins;
        this.change = change;
    }

    /**
     * Keeps a folder of tables to one version of events, since no query could tell a mixture apart.
     *
     * @param change null for matches as they were
     * @throws BadQuestion if it has been used for another
     */
    public static void reserve(Path folder, @Nullable Change change) throws IOException {
        Path mark = folder.resolve(MARK);
        String wanted = change == null ? "" : describe(change);
        String held = Files.isRegularFile(mark) ? Files.readString(mark).strip() : "";
        if (held.equals(wanted)) {
            return;
        }
        if (!held.isEmpty() || Files.isDirectory(folder.resolve("matches"))) {
            throw new BadQuestion("%s holds matches as they %s. Give this export a folder of its own."
                    .formatted(folder, held.isEmpty() ? "were" : "would have been " + held));
        }
        Files.createDirectories(folder);
        Files.writeString(mark, wanted + "\n");
    }

    @Override
    public long add(Fight fight, @Nullable Instant arrivedAt, LongConsumer progress) {
        try {
            Path file = Files.createTempFile("ledger-what-if-", ".fight");
            file.toFile().deleteOnExit();
            try {
                write(fight, file);
                FightFile changed = FightFile.open(file);
                return tables.add(
                        changed, arrivedAt, seq -> progress.accept(seq * fight.lastSeq() / changed.lastSeq()));
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of the fights added so far. Its count of those that diverged means nothing, since each has another start. */
    public WhatIfSummary summary() {
        return summary;
    }

    /** The observations that the record adopted and the changed fights did not. */
    public long ignoredAdoptions() {
        return ignoredAdoptions;
    }

    @Override
    public void close() {
        tables.close();
    }

    private void write(Fight fight, Path file) {
        try (FightWriter writer = FightWriter.create(file, requireNonNullElse(change.rules(), fight.rules()), null)) {
            Outcome outcome = WhatIf.play(fight, plugins, change, writer);
            writer.finish();
            summary = summary.plus(outcome);
            ignoredAdoptions += outcome.ignoredAdoptions();
        }
    }

    private static String describe(Change change) {
        Rules baseline = change.baseline();
        return "under the rules " + Rulebook.hashOf(requireNonNull(change.rules()))
                + (baseline == null ? "" : " in place of " + Rulebook.hashOf(baseline));
    }
}
