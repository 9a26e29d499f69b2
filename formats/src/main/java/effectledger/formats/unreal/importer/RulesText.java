package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.vocabulary.Names;
import effectledger.formats.unreal.yaml.Keys;
import effectledger.formats.unreal.yaml.YamlText;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The text of {@code rules.yaml}. It holds no date and no path outside the project, so that it diffs well. */
final class RulesText {
    static final String FIRST_LINE = "# Written by `ledger import unreal`, which replaces this file.";
    static final String ADDITIONS = "additions.yaml";

    private final YamlText yaml = new YamlText();

    private RulesText() {}

    static String of(String name, Translation project) {
        return new RulesText().write(name, project);
    }

    private String write(String name, Translation project) {
        yaml.line(FIRST_LINE)
                .comment("", "Write your own lines in " + ADDITIONS + ". What is `reported` is the game's word.")
                .entry("", "name", name)
                .entry("", "aggregation", "unreal")
                .entry("", "include", List.of(Keys.of("additions", ADDITIONS)));
        section("attributes", attributes(project));
        section("archetypes", project.startingValues.archetypes());
        SortedMap<String, Keys> executions = new TreeMap<>(Names.ORDER);
        project.executions.forEach(execution -> executions.put(execution, Keys.reported()));
        if (project.usesNoCalculation()) {
            executions.put(Modifiers.NO_CALCULATION, new Keys());
        }
        section("executions", executions);
        classes("effects", project.effects);
        classes("abilities", project.abilities);
        section("curves", project.words.curves().all());
        List<String> tags = List.copyOf(project.words.tags().all());
        if (!tags.isEmpty()) {
            yaml.line("").block("", "tags", tags);
        }
        return yaml.toString();
    }

    /** Any attribute may be clamped or moved by its set's code. */
    private static SortedMap<String, Keys> attributes(Translation project) {
        SortedMap<String, Keys> attributes = new TreeMap<>(Names.ORDER);
        project.words
                .attributes()
                .all()
                .forEach((name, attribute) -> attributes.put(
                        name,
                        new Keys()
                                .putUnless("set", attribute.set(), "")
                                .putUnless(
                                        "base",
                                        project.startingValues.agreedBase(name).orElse(0f),
                                        0f)
                                .putAll(Keys.reported())));
        return attributes;
    }

    private void section(String title, Map<String, Keys> entries) {
        if (!entries.isEmpty()) {
            yaml.line("").line(title + ":");
            entries.forEach((name, keys) -> yaml.entry("  ", name, keys));
        }
    }

    private void classes(String title, Map<String, Translation.Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        yaml.line("").line(title + ":");
        entries.forEach((name, entry) -> {
            entry.notes()
                    .forEach(note ->
                            yaml.comment("  ", Character.toUpperCase(note.charAt(0)) + note.substring(1) + "."));
            yaml.block("  ", name, entry.keys());
        });
    }
}
