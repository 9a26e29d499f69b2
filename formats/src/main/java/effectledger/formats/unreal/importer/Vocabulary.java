package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.project.UnrealProject;
import effectledger.formats.unreal.vocabulary.Attributes;
import effectledger.formats.unreal.vocabulary.Curves;
import effectledger.formats.unreal.vocabulary.TagQueries;
import effectledger.formats.unreal.vocabulary.Tags;
import java.util.Set;

/**
 * All that an effect or an ability can refer to.
 *
 * @param grantedTags the tags that any effect grants
 * @param abilityTags the tags that any ability has
 */
record Vocabulary(
        UnrealProject project,
        Tags tags,
        Curves curves,
        Attributes attributes,
        Declared executions,
        Declared effects,
        Declared abilities,
        Set<String> grantedTags,
        Set<String> abilityTags) {
    TagQueries queries() {
        return new TagQueries(tags);
    }
}
