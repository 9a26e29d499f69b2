package effectledger.archive.manifest;

import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ArchivedRules;
import effectledger.schemas.ManifestAction;
import effectledger.schemas.ManifestEntry;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the manifest's entries. {@code before} is what the match's last entry said of it. */
public final class ManifestEntries {
    private ManifestEntries() {}

    public static ManifestEntry archived(ArchivedMatch now, @Nullable ArchivedMatch before) {
        return change(ManifestAction.archived, now, before, null);
    }

    /** The same events, with the same hashes, in new files. */
    public static ManifestEntry redacted(ArchivedMatch now, ArchivedMatch before) {
        if (now.getLastSeq() != before.getLastSeq() || !now.getLastHash().equals(before.getLastHash())) {
            throw new IllegalArgumentException("A redaction must keep the last hash of " + now.getMatch());
        }
        return change(ManifestAction.redacted, now, before, null);
    }

    /** The reason must name no player. */
    public static ManifestEntry deleted(ArchivedMatch before, String reason) {
        return change(
                ManifestAction.deleted,
                ArchivedMatch.newBuilder(before).setFiles(List.of()).build(),
                before,
                reason);
    }

    public static ManifestEntry cutShort(ArchivedMatch before) {
        return change(
                ManifestAction.cutShort,
                ArchivedMatch.newBuilder(before).setCutShort(true).build(),
                before,
                null);
    }

    public static ManifestEntry rules(ArchivedRules rules) {
        return new ManifestEntry(ManifestAction.rules, null, List.of(), null, rules);
    }

    /** The reason must name no player. */
    public static ManifestEntry erasure(String reason) {
        return note(ManifestAction.erasure, reason);
    }

    /** An entry that is about no one match. */
    public static ManifestEntry note(ManifestAction action, String reason) {
        return new ManifestEntry(action, null, List.of(), reason, null);
    }

    /** Gives up uploads that have not been entered. None of them can be afterwards. */
    public static ManifestEntry abandoned(List<String> files) {
        return new ManifestEntry(ManifestAction.abandoned, null, files, null, null);
    }

    /** Whether it takes away something that no other file holds. */
    public static boolean destroys(ManifestEntry entry) {
        return entry.getAction() == ManifestAction.deleted || entry.getAction() == ManifestAction.redacted;
    }

    /** The names of the files that it says its match is in. */
    public static List<String> files(ManifestEntry entry) {
        return names(entry.getMatch());
    }

    private static ManifestEntry change(
            ManifestAction action, ArchivedMatch now, @Nullable ArchivedMatch before, @Nullable String reason) {
        Set<String> kept = Set.copyOf(names(now));
        List<String> dropped =
                names(before).stream().filter(name -> !kept.contains(name)).toList();
        return new ManifestEntry(action, now, dropped, reason, null);
    }

    private static List<String> names(@Nullable ArchivedMatch match) {
        return match == null
                ? List.of()
                : match.getFiles().stream().map(ArchivedFile::getName).toList();
    }
}
