package effectledger.archive.manifest;

import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ManifestAction;
import effectledger.schemas.ManifestEntry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Entries about matches, less those that were decided on old knowledge: the match has had another entry since, a file
 * was given up, or a hold was placed that might forbid destroying it.
 */
public final class UnlessOutdated implements Proposal {
    private final List<ManifestEntry> wanted;
    private final Map<String, ManifestEntry> byMatch = new HashMap<>();
    private final Map<String, String> matchOfFile = new HashMap<>();
    private final Set<String> outdatedMatches = new HashSet<>();
    private boolean holdPlaced;

    /** @param wanted at most one for each match */
    public UnlessOutdated(List<ManifestEntry> wanted) {
        this.wanted = List.copyOf(wanted);
        for (ManifestEntry entry : wanted) {
            ArchivedMatch match = entry.getMatch();
            if (match != null) {
                if (byMatch.put(match.getMatch(), entry) != null) {
                    throw new IllegalArgumentException("Two entries are for the match " + match.getMatch());
                }
                match.getFiles().forEach(file -> matchOfFile.put(file.getName(), match.getMatch()));
            }
        }
    }

    @Override
    public void see(ManifestEntry later) {
        holdPlaced |= later.getAction() == ManifestAction.held;
        ArchivedMatch match = later.getMatch();
        if (match != null && byMatch.containsKey(match.getMatch())) {
            outdatedMatches.add(match.getMatch());
        }
        later.getDropped().stream()
                .filter(matchOfFile::containsKey)
                .map(matchOfFile::get)
                .forEach(outdatedMatches::add);
    }

    @Override
    public List<ManifestEntry> entries() {
        return wanted.stream().filter(entry -> !isOutdated(entry)).toList();
    }

    public List<ManifestEntry> outdated() {
        return wanted.stream().filter(this::isOutdated).toList();
    }

    private boolean isOutdated(ManifestEntry entry) {
        ArchivedMatch match = entry.getMatch();
        return (match != null && outdatedMatches.contains(match.getMatch()))
                || (holdPlaced && ManifestEntries.destroys(entry));
    }
}
