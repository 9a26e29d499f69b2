package effectledger.replay.cases;

import effectledger.engine.Rulebook;
import effectledger.formats.source.Wording;
import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.replay.answers.FightSummary;
import effectledger.replay.file.DraftFile;
import effectledger.replay.file.FightFile;
import effectledger.replay.file.FightWriter;
import effectledger.replay.file.Signatures;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** Gathers one player's fights, and writes them as a case. The same fights and key always give the same parts. */
public final class CaseWriter implements AutoCloseable {
    private static final int LONGEST_NAME = 60;
    private static final LocalDateTime NO_DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final String player;
    private final @Nullable PrivateKey key;
    private final Scratch scratch;

    /** By their names in the case. */
    private final Map<String, FightFile> fights = new LinkedHashMap<>();

    private final Map<String, Instant> starts = new HashMap<>();

    /** What was written. {@code hash} is the SHA-256 of the manifest, which covers all the rest. */
    public record Written(
            String file, String player, List<String> matches, long findings, String hash, boolean signed) {}

    /** With a key, it signs the case, and each fight too, so that one can be handed on alone. */
    public CaseWriter(String player, @Nullable PrivateKey key) throws IOException {
        this.player = player;
        this.key = key;
        scratch = new Scratch();
    }

    /** Refuses more fights than a case may hold, before any is fetched. */
    public static void requireRoomFor(int fights) {
        if (fights > Manifest.MOST_FIGHTS) {
            throw new BadQuestion(String.format(
                    Locale.ROOT,
                    "A case holds at most %,d fights, and these are %,d. Name fewer, or narrow them with --since and --until.",
                    Manifest.MOST_FIGHTS,
                    fights));
        }
    }

    /**
     * Adds a fight, unless the player is not in it: then it returns false. A repeat of one is added once.
     *
     * @param startedAt as its server has it, for a fight whose start does not say
     */
    public boolean add(Fight fight, @Nullable Instant startedAt) {
        if (!FightSummary.of(fight).overview().players().contains(player)) {
            return false;
        }
        Path file = scratch.newFile();
        FightWriter.copy(fight, file, key);
        FightFile copy = FightFile.open(file);
        FightFile earlier = fights.values().stream()
                .filter(each -> each.match().equals(copy.match()))
                .findFirst()
                .orElse(null);
        if (earlier == null) {
            requireRoomFor(fights.size() + 1);
            fights.put(nameOf(fights.size() + 1, copy.match()), copy);
            if (startedAt != null) {
                starts.put(copy.match(), startedAt);
            }
        } else if (!earlier.lastHash().equals(copy.lastHash())) {
            throw new BadQuestion("Two of the fights are different records of the match " + Wording.quote(copy.match())
                    + ". Give only one of them.");
        }
        return true;
    }

    /**
     * Writes the case. Until that has succeeded, whatever had its name is untouched.
     *
     * @param rules to audit the recorded fights against for the summary, if any
     * @param wording gives the summary its words
     */
    public Written write(Path path, @Nullable Rulebook rules, Function<CaseSummary, byte[]> wording)
            throws IOException {
        if (fights.isEmpty()) {
            throw new BadQuestion("No match that was chosen has the player " + Wording.quote(player)
                    + ". Give the whole id, as \"ledger matches\" shows it.");
        }
        CaseSummary summary = new CaseSummary(player, rules);
        fights.forEach((name, fight) -> summary.add(name, fight, starts.get(fight.match())));
        byte[] words = wording.apply(summary);
        List<Manifest.Listed> listed = new ArrayList<>();
        for (Map.Entry<String, FightFile> named : fights.entrySet()) {
            FightFile fight = named.getValue();
            listed.add(new Manifest.Listed(
                    named.getKey(), fight.match(), fight.lastHash(), Manifest.sha256(fight.path())));
        }
        byte[] manifest = new Manifest(Manifest.FORMAT, player, Manifest.sha256(words), listed).bytes();
        pack(path, words, manifest);
        return new Written(
                path.toString(),
                player,
                listed.stream().map(Manifest.Listed::match).toList(),
                summary.findingCount(),
                Manifest.sha256(manifest),
                key != null);
    }

    @Override
    public void close() {
        scratch.close();
    }

    private void pack(Path path, byte[] summary, byte[] manifest) throws IOException {
        DraftFile draft = new DraftFile(path);
        try {
            ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(draft.out()));
            begin(zip, Manifest.SUMMARY).write(summary);
            begin(zip, Manifest.NAME).write(manifest);
            if (key != null) {
                begin(zip, Manifest.SIGNATURE).write(Signatures.sign(manifest, key));
            }
            // They are packed already. Left as they are, a case unpacks to little more than its own size.
            zip.closeEntry();
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, FightFile> named : fights.entrySet()) {
                Files.copy(named.getValue().path(), begin(zip, named.getKey()));
            }
            zip.finish();
            zip.flush();
            draft.publish();
        } finally {
            draft.discard();
        }
    }

    private static ZipOutputStream begin(ZipOutputStream zip, String name) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(NO_DATE);
        zip.putNextEntry(entry);
        return zip;
    }

    /** The number keeps apart the ids that differ only in what a file's name cannot hold. */
    private static String nameOf(int number, String match) {
        String safe = match.replaceAll("[^A-Za-z0-9_-]+", "_");
        return String.format(
                Locale.ROOT, "fights/%03d-%s.fight", number, safe.substring(0, Math.min(safe.length(), LONGEST_NAME)));
    }
}
