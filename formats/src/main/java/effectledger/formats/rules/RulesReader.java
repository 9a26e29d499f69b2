package effectledger.formats.rules;

import effectledger.engine.Plugins;
import effectledger.formats.rules.declared.CurveReader;
import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.Includes;
import effectledger.formats.rules.declared.RuleKeys;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.formats.rules.sections.AbilityReader;
import effectledger.formats.rules.sections.ArchetypeReader;
import effectledger.formats.rules.sections.AttributeReader;
import effectledger.formats.rules.sections.EffectReader;
import effectledger.formats.rules.sections.ExecutionReader;
import effectledger.formats.rules.sections.ModifierReader;
import effectledger.formats.rules.sections.SetByCallerReader;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Problems;
import effectledger.formats.source.Yaml;
import effectledger.formats.source.YamlNode;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.schemas.Rules;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.FilenameUtils;

/**
 * Reads and checks rules. Each way to read throws one {@link BadInput} that holds all the errors; only a file past a limit
 * or not YAML at all stops at the first.
 */
public final class RulesReader {
    private RulesReader() {}

    /** Reads a file and what it includes, with the plug-ins that are installed. */
    public static LoadedRules read(Path file) {
        return read(file, Plugins.discover());
    }

    /** Reads a file and what it includes. */
    public static LoadedRules read(Path file, Plugins plugins) {
        return load(file.toString(), plugins, includes -> includes.readRoot(file));
    }

    /** Reads rules that stand inside another file, which gives the default name and the folder for includes. */
    public static LoadedRules read(YamlNode rules, Path holder) {
        return load(holder.toString(), Plugins.discover(), includes -> includes.readRoot(rules, holder));
    }

    /** Reads rules that came with no file, and so may include none. {@code name} stands in for the file's. */
    public static LoadedRules readText(String name, byte[] text) {
        return load(name, Plugins.discover(), includes -> includes.readRoot(name, text));
    }

    /** Whether a file has the keys of rules and no others. A name alone is not enough, since a scenario has one too. */
    public static boolean holdsRules(Path file) {
        List<YamlNode> documents;
        try {
            documents = Yaml.read(file);
        } catch (BadInput unreadable) {
            return false;
        }
        return documents.size() == 1
                && documents.get(0) instanceof Mapping top
                && top.entries().stream().anyMatch(entry -> !entry.key().equalsIgnoreCase("name"))
                && top.entries().stream().allMatch(entry -> RuleKeys.RULES.indexOf(entry.key()) >= 0);
    }

    private static LoadedRules load(String file, Plugins plugins, Function<Includes, RulesMap> root) {
        Problems problems = new Problems();
        Declarations declared = new Declarations(plugins);
        Includes includes = new Includes(declared, problems);
        RulesMap top = root.apply(includes);
        if (includes.lostFile()) {
            problems.throwIfErrors();
        }

        Rules rules = new Rules();
        rules.setName(top.get("name").name(stem(file)));
        rules.setVersion(top.get("version").ifPresent(version -> version.name("")));
        rules.setAggregation(declared.aggregation(top));
        rules.setTags(declared.tags.listed());
        rules.setCurves(declared.curves.readAll(CurveReader::read));
        rules.setSetByCaller(declared.ranges.readAll(SetByCallerReader::read));

        AttributeReader attributes = new AttributeReader(declared);
        rules.setAttributes(attributes.all());
        ModifierReader modifiers = new ModifierReader(declared, attributes);
        rules.setArchetypes(declared.archetypes.readAll(new ArchetypeReader(declared, attributes)::read));
        rules.setExecutions(declared.executions.readAll(new ExecutionReader(declared, modifiers)::read));
        rules.setEffects(new EffectReader(declared, modifiers).readAll());
        rules.setAbilities(declared.abilities.readAll(new AbilityReader(declared, rules.getEffects())::read));
        rules.setGameChanges(declared.gameChanges());
        SetByCallerReader.warnOfUnread(declared);

        problems.throwIfErrors();
        return new LoadedRules(rules, problems.warnings());
    }

    private static String stem(String file) {
        return file.substring(FilenameUtils.indexOfLastSeparator(file) + 1).replaceFirst("(?<=.)\\.[^.]*$", "");
    }
}
