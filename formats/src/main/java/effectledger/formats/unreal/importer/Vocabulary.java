package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.project.UnrealProject;
import effectledger.formats.unreal.vocabulary.Attributes;
import effectledger.formats.unreal.vocabulary.Curves;
import effectledger.formats.unreal.vocabulary.TagQueries;
import effectledger.formats.unreal.vocabulary.Tags;

/** All that an effect or an ability can refer to. */
record Vocabulary(
        UnrealProject project,
        Tags tags,
        Curves curves,
        Attributes attributes,
        Declared executions,
        Declared effects,
        Declared abilities) {
    TagQueries queries() {
        return new TagQueries(tags);
    }
}
