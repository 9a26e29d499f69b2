package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.yaml.Keys;
import effectledger.formats.unreal.yaml.YamlText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The lines that would make health checked. They follow from the attributes' names alone, so they are shown to a
 * person and never put into force.
 */
final class Advice {
    private Advice() {}

    /** Lines of YAML, or none if no attribute seems to be health. */
    static List<String> forHealth(Translation project) {
        Optional<String> max = first(project, "MaxHealth", "MaximumHealth", "HealthMax", "MaxHP", "MaxHitPoints");
        Optional<String> named = first(project, "Health", "CurrentHealth", "HP", "CurrentHP", "HitPoints");
        if (named.isEmpty() && max.isEmpty()) {
            return List.of();
        }
        // Often only an execution writes health and damage, and then no asset mentions them.
        String health = named.orElse("Health");
        Keys attributes =
                Keys.of(health, Keys.of("min", 0).putIfPresent("max", max).put("reported", false));
        meta(Optional.of(damage(project)), "drains", health, project, attributes);
        meta(first(project, "IncomingHealing", "Healing"), "fills", health, project, attributes);
        return new YamlText()
                .block("", "attributes", attributes)
                .toString()
                .lines()
                .toList();
    }

    private static String damage(Translation project) {
        return first(project, "IncomingDamage", "Damage").orElse("Damage");
    }

    private static void meta(Optional<String> name, String key, String health, Translation project, Keys attributes) {
        name.filter(meta -> !project.hasLastingModifier(meta))
                .ifPresent(meta ->
                        attributes.put(meta, Keys.of(key, List.of(health)).put("reported", false)));
    }

    private static Optional<String> first(Translation project, String... usualNames) {
        Set<String> declared = project.words.attributes().all().keySet();
        return Stream.of(usualNames)
                .flatMap(usual -> declared.stream().filter(usual::equalsIgnoreCase))
                .findFirst();
    }

    /** What a new {@code additions.yaml} holds. */
    static String additions(Translation project) {
        YamlText yaml =
                new YamlText().comment("", "Your own rules. They win over rules.yaml, and importing again keeps them.");
        List<String> health = forHealth(project);
        if (!health.isEmpty()) {
            yaml.line("").comment("", "If this is what your attribute set does, these lines make health checked:");
            health.forEach(line -> yaml.comment("", line));
        }
        if (!project.executions.isEmpty()) {
            yaml.line("")
                    .comment(
                            "",
                            "Say what an execution writes, and the effects that use it are checked. An attribute that only")
                    .comment(
                            "",
                            "code uses is not in rules.yaml, so declare it here first, under attributes. For example:");
            Keys output = Keys.of("attribute", damage(project)).put("value", "setByCaller('Data.Damage')");
            new YamlText()
                    .line("executions:")
                    .block("  ", project.executions.first(), Keys.of("outputs", List.of(output)))
                    .toString()
                    .lines()
                    .forEach(line -> yaml.comment("", line));
        }
        return yaml.toString();
    }
}
