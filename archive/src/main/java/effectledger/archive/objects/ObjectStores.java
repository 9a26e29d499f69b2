package effectledger.archive.objects;

import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.settings.ArchiveLocation;
import effectledger.plumbing.settings.ArchiveSettings;
import java.io.IOException;
import java.nio.file.Files;

/** Opens the store that the settings name. */
public final class ObjectStores {
    private ObjectStores() {}

    /** As {@link #existing}, but makes a folder that is not there. */
    public static ObjectStore made(ArchiveSettings settings) {
        if (settings.location() instanceof ArchiveLocation.Folder folder) {
            try {
                Files.createDirectories(folder.path());
            } catch (IOException e) {
                throw new BadSetup(
                        "%s is %s, which is not a folder and cannot be made one. Check the path, and who may write there."
                                .formatted(ArchiveSettings.URL, folder.path()),
                        e);
            }
        }
        return existing(settings);
    }

    /** Asks nothing of the store yet. */
    public static ObjectStore existing(ArchiveSettings settings) {
        if (settings.location() instanceof ArchiveLocation.Folder folder) {
            return new FolderStore(folder.path());
        }
        return new S3Store(settings, (ArchiveLocation.Bucket) settings.location());
    }
}
