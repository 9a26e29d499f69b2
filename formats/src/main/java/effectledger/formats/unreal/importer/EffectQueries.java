package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.vocabulary.TagQueries;
import effectledger.formats.unreal.vocabulary.Tags;
import effectledger.formats.unreal.vocabulary.Unsure;
import effectledger.formats.unreal.yaml.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an effect is immune to, and what it removes. A query that rules cannot ask is left out, which can only make
 * them allow more.
 */
record EffectQueries(Vocabulary words, Draft draft) {
    /** Both must hold: one of the other effect's own tags, and one of its source's. */
    private record Query(Keys own, Keys source) {}

    Keys immunity(EffectDefaults effect) {
        List<Query> queries = new ArrayList<>();
        for (Properties component : effect.all(ComponentKind.IMMUNITY).toList()) {
            queries.addAll(read(component, "ImmunityQueries", "an immunity"));
            if (!component.has("ImmunityQueries")) {
                draft.orReport(() -> words.queries().requirements(component.struct("SourceRequirements")))
                        .ifPresent(source -> queries.add(new Query(new Keys(), source)));
            }
        }
        if (queries.removeIf(query -> !query.own().isEmpty() && !query.source().isEmpty())) {
            draft.note("an immunity is left out, since it asks about both an effect and its source");
        }
        return anyOf(queries, "immuneTo", "immuneToSource");
    }

    Keys removal(EffectDefaults effect) {
        List<Query> queries = new ArrayList<>();
        for (Properties component : effect.all(ComponentKind.REMOVE_OTHER).toList()) {
            queries.addAll(read(component, "RemoveGameplayEffectQueries", "a removal"));
            List<String> tags = effect.tags(ComponentKind.REMOVE_OTHER);
            if (!component.has("RemoveGameplayEffectQueries") && !tags.isEmpty()) {
                queries.add(new Query(Keys.of("any", tags), new Keys()));
            }
        }
        // Rules join the two keys with "and", so several queries fit only if they ask about the same side.
        if (queries.size() > 1
                && queries.stream().anyMatch(query -> !query.own().isEmpty())
                && queries.removeIf(query -> !query.source().isEmpty())) {
            draft.note("a removal by source is left out, since the effect has other removals");
        }
        return anyOf(queries, "removeEffects", "removeBySource");
    }

    private static Keys anyOf(List<Query> queries, String ownKey, String sourceKey) {
        return new Keys()
                .putIfPresent(ownKey, TagQueries.joined("any", queries.stream().map(Query::own)))
                .putIfPresent(
                        sourceKey, TagQueries.joined("any", queries.stream().map(Query::source)));
    }

    private List<Query> read(Properties component, String property, String what) {
        List<Properties> stored = component.has(property)
                ? component.list(property, Properties.class)
                : List.of(component.struct("Query"));
        return stored.stream()
                .flatMap(query -> orLeftOut(query, what).stream())
                .filter(query -> !query.own().isEmpty() || !query.source().isEmpty())
                .toList();
    }

    private Optional<Query> orLeftOut(Properties stored, String what) {
        try {
            return Optional.of(query(stored));
        } catch (Unsure e) {
            draft.note(what + " is left out, since " + e.reason());
            return Optional.empty();
        }
    }

    private Query query(Properties stored) {
        TagQueries queries = words.queries();
        if (stored.object("EffectDefinition").isPresent()
                || stored.object("EffectSource").isPresent()
                || words.attributes().read(stored.struct("ModifyingAttribute")).isPresent()) {
            throw new Unsure("it picks effects by class, attribute or object, and rules pick by tags");
        }
        if (!queries.query(stored.struct("SourceTagQuery")).isEmpty()) {
            throw new Unsure("it asks about a spec's tags apart from its source's");
        }
        // Rules ask of an effect's tags and granted tags together, which is the same unless one is both.
        for (String asked : queries.testedBy(stored.struct("EffectTagQuery"))) {
            if (words.grantedTags().stream().anyMatch(granted -> Tags.matches(granted, asked))) {
                throw new Unsure("it asks for the asset tag " + asked + ", which effects also grant");
            }
        }
        Stream<Keys> own =
                Stream.of("OwningTagQuery", "EffectTagQuery").map(name -> queries.query(stored.struct(name)));
        return new Query(
                TagQueries.joined("all", own).orElseGet(Keys::new),
                queries.query(stored.struct("SourceAggregateTagQuery")));
    }
}
