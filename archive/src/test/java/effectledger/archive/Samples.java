package effectledger.archive;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.objects.FolderStore;
import effectledger.randomfights.RandomFight;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ManifestEntry;
import effectledger.testkit.Played;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.util.ArrayList;
import java.util.List;

/** Fights for tests, and archiving them. */
public final class Samples {
    private Samples() {}

    /** A random fight under a given id. */
    public static MemoryFight fight(String match, long seed, int commands) {
        RandomFight random = RandomFight.of(seed, commands);
        random.commands().forEach(command -> command.setMatch(match));
        return new MemoryFight(
                random.rules(), Played.of(random.rules(), random.commands()).events());
    }

    /** A fight as far as it had come at the first end of a command from an event on. */
    public static MemoryFight upTo(MemoryFight fight, int seq) {
        while (!fight.all().get(seq - 1).getLastOfCommand()) {
            seq++;
        }
        return new MemoryFight(fight.rules(), fight.all().subList(0, seq));
    }

    public static Archive archiveIn(Path folder, PrivateKey key) throws IOException {
        return Archive.over(
                new FolderStore(Files.createDirectories(folder.resolve("archive"))), key, folder.resolve("drafts"));
    }

    /** Uploads what {@code before} lacks, or with null the whole. */
    public static ArchivedMatch upload(Archive archive, Fight fight, ArchivedMatch before) {
        List<ArchivedFile> files = new ArrayList<>(before == null ? List.of() : before.getFiles());
        ArchivedFile file = archive.upload(fight, before == null ? 1 : before.getLastSeq() + 1);
        files.add(file);
        return ArchivedMatch.newBuilder()
                .setMatch(fight.match())
                .setFiles(files)
                .setLastSeq(file.getLastSeq())
                .setLastHash(file.getLastHash())
                .build();
    }

    public static ArchivedMatch archive(Archive archive, Fight fight, ArchivedMatch before) {
        ArchivedMatch match = upload(archive, fight, before);
        enter(archive, ManifestEntries.archived(match, before));
        return match;
    }

    public static void enter(Archive archive, ManifestEntry entry) {
        assertThat(archive.enter(archive.manifest().head().number(), List.of(entry))
                        .entered())
                .containsExactly(entry);
    }

    public static List<String> names(Archive archive, String folder) {
        return archive.objects().list(folder, "").toList();
    }
}
