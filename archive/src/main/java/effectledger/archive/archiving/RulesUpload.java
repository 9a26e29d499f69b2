package effectledger.archive.archiving;

import effectledger.archive.Archive;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.plumbing.rules.RulesPublication;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.projections.history.ArchivingState;
import effectledger.schemas.ArchivedRules;
import effectledger.schemas.ManifestEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the archive's rules level with the topic's: it has every version, used by a match or not, and publishing its
 * entries in order leaves the same version newest under each name.
 */
record RulesUpload(ArchivingState state, RulesTopic rules, Archive archive) {
    /** The publications that the manifest lacks, in the topic's order. */
    List<RulesPublication> due() {
        List<RulesPublication> all = rules.publications();
        Map<String, RulesPublication> newest = new HashMap<>();
        all.forEach(publication -> newest.put(publication.nameKey(), publication));
        Set<String> taken = new HashSet<>();
        Map<String, String> newestTaken = new HashMap<>();
        List<RulesPublication> due = new ArrayList<>();
        for (RulesPublication publication : all) {
            String name = publication.nameKey();
            String hash = publication.hash();
            boolean lacking = !taken.contains(hash) && !state.hasRules(hash);
            // As when an old version is published again, to roll a patch back.
            boolean displaced = publication.equals(newest.get(name))
                    && !hash.equals(newestTaken.getOrDefault(
                            name, state.newestRules(name).orElse("")));
            if (lacking || displaced) {
                due.add(publication);
                taken.add(hash);
                newestTaken.put(name, hash);
            }
        }
        return due;
    }

    /** Stores them, and words their entries. One whose chunks do not join was never usable, and is left out. */
    List<ManifestEntry> of(List<RulesPublication> publications) {
        List<ManifestEntry> entries = new ArrayList<>();
        for (RulesPublication publication : publications) {
            rules.find(publication.hash()).ifPresent(found -> {
                ArchivedRules stored = archive.uploadRules(found.rules());
                stored.setPublishedAt(publication.publishedAt());
                entries.add(ManifestEntries.rules(stored));
            });
        }
        return entries;
    }
}
