package effectledger.engine.rules;

import effectledger.engine.Limits;
import effectledger.engine.Plugins;
import effectledger.engine.encoding.EncodingBuffer;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.ArchetypeRule;
import effectledger.schemas.ExecutionRule;
import effectledger.schemas.ExecutionUseRule;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.RangeRule;
import effectledger.schemas.Rules;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One version of the rules with every name resolved. Its public face is {@code Rulebook}. */
public final class CompiledRulebook {

    final NameIndex<CompiledCurve> curves = new NameIndex<>("curve");
    public final NameIndex<RangeRule> ranges = new NameIndex<>("SetByCaller key");
    public final NameIndex<Attribute> attributes = new NameIndex<>("attribute");
    public final NameIndex<ArchetypeRule> archetypes = new NameIndex<>("archetype");
    final NameIndex<Execution> executions = new NameIndex<>("execution");
    public final NameIndex<Effect> effects = new NameIndex<>("effect");
    public final NameIndex<AbilityRule> abilities = new NameIndex<>("ability");
    public final Arithmetic arithmetic;
    final PluginLinker pluginLinker;

    private final Map<String, String> tagSpellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> gameChanges = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final NameIndex<String> effectNames = new NameIndex<>("effect");
    private final Set<String> countedEffects = new TreeSet<>();
    private final Map<FollowUpRule, FollowUpValues> followUpValues = new HashMap<>();
    private final Rules model;
    private final String hash;
    private boolean sourcesCanBeReadInPart;
    private boolean valuesMayLoop;

    private CompiledRulebook(Rules model, Plugins plugins) {
        this.model = model;
        hash = hashOf(model);
        arithmetic = Arithmetic.of(model.getAggregation());
        pluginLinker = new PluginLinker(plugins, this);
    }

    public static CompiledRulebook compile(Rules model, Plugins plugins) {
        RuleFaults.unless(model.getEffects().size() <= Limits.EFFECTS, "more than the limit of 20,000 effects");
        RuleFaults.unless(model.getAttributes().size() <= Limits.ATTRIBUTES, "more than the limit of 1,000 attributes");
        ReferenceChecks.checkValues(model, 0);
        CompiledRulebook book = new CompiledRulebook(model, plugins);
        book.declare();
        book.compileEffects();
        book.compileFollowUps();
        book.sourcesCanBeReadInPart = AttributeLinker.markThoseReachingOthers(book.effects.inOrder()).stream()
                .noneMatch(modifier -> modifier.movesWithSituation);
        book.valuesMayLoop = AttributeLinker.mayLoop(book.attributes.inOrder(), book.effects.inOrder());
        ReferenceChecks.checkNames(book);
        return book;
    }

    public static String hashOf(Rules model) {
        return HexFormat.of().formatHex(EncodingBuffer.sha256(EncodingBuffer.canonical(model)));
    }

    public Rules model() {
        return model;
    }

    public String hash() {
        return hash;
    }

    public Map<String, String> plugins() {
        return pluginLinker.versions();
    }

    public List<String> missingPlugins() {
        return pluginLinker.missing();
    }

    /** A tag as the rules spell it, or as given if they never mention it. */
    public String tag(String name) {
        return tagSpellings.getOrDefault(name, name);
    }

    /** Tags as the rules spell them, each once. */
    public List<String> tags(List<String> names) {
        return switch (names.size()) {
            case 0 -> List.of();
            case 1 -> List.of(tag(names.get(0)));
            default -> Tags.union(List.of(), names.stream().map(this::tag).toList());
        };
    }

    /** Whether the game may change values for this reason, with no effect behind them. */
    public boolean isGameChange(@Nullable String reason) {
        return reason != null && gameChanges.contains(reason);
    }

    /** Whether the attributes that reach other actors depend only on each other, and not on tags or stacks. */
    public boolean sourcesCanBeReadInPart() {
        return sourcesCanBeReadInPart;
    }

    /** Whether live modifiers and bounds could make an attribute depend on itself, if none were frozen. */
    public boolean valuesMayLoop() {
        return valuesMayLoop;
    }

    /** Whether any formula counts the effect's stacks. */
    public boolean countsStacksOf(Effect effect) {
        return countedEffects.contains(effect.name);
    }

    /** For a follow-up that has values of its own and is not an execution's. */
    public FollowUpValues valuesOf(FollowUpRule followUp) {
        return Objects.requireNonNull(followUpValues.get(followUp));
    }

    /** The declared name of an effect whose stacks a formula counts. The effect need not be compiled yet. */
    String countedEffect(String name) {
        countedEffects.add(effectNames.get(name));
        return effectNames.get(name);
    }

    Attribute writable(String name) {
        Attribute attribute = attributes.get(name);
        RuleFaults.unless(!attribute.rule.getHideFromModifiers(), attribute.name + " is hidden from modifiers");
        return attribute;
    }

    private void declare() {
        spell(model.getTags());
        gameChanges.addAll(model.getGameChanges());
        for (var curve : model.getCurves()) {
            RuleFaults.within(
                    "curve", curve.getName(), () -> curves.declare(curve.getName(), new CompiledCurve(curve)));
        }
        model.getSetByCaller().forEach(range -> ranges.declare(range.getKey(), range));
        for (var rule : model.getAttributes()) {
            attributes.declare(rule.getName(), new Attribute(rule, attributes.inOrder()));
        }
        AttributeLinker.link(attributes);
        for (var effect : model.getEffects()) {
            effectNames.declare(effect.getName(), effect.getName());
            spell(effect.getTags());
            spell(effect.getGrantTags());
            RuleFaults.within("effect", effect.getName(), () -> EffectCompiler.markModified(effect, this));
        }
        for (var archetype : model.getArchetypes()) {
            spell(archetype.getTags());
            archetypes.declare(archetype.getName(), archetype);
        }
        model.getAbilities().forEach(ability -> abilities.declare(ability.getName(), ability));
    }

    private void compileEffects() {
        for (var rule : model.getExecutions()) {
            String name = rule.getName();
            RuleFaults.within("execution", name, () -> executions.declare(name, ExecutionCompiler.compile(rule, this)));
        }
        for (var rule : model.getEffects()) {
            String name = rule.getName();
            RuleFaults.within("effect", name, () -> effects.declare(name, EffectCompiler.compile(rule, this)));
        }
    }

    /** Those of executions were compiled with them, since they see more. */
    private void compileFollowUps() {
        ReferenceChecks.forEachFollowUp(
                model, record -> !(record instanceof ExecutionRule || record instanceof ExecutionUseRule), rule -> {
                    if (FollowUpValues.areGivenBy(rule)) {
                        followUpValues.put(rule, FollowUpValues.outsideExecution(rule, this));
                    }
                });
    }

    private void spell(List<String> tags) {
        for (String tag : tags) {
            for (int end = tag.length(); end > 0; end = tag.lastIndexOf('.', end - 1)) {
                tagSpellings.putIfAbsent(tag.substring(0, end), tag.substring(0, end));
            }
        }
    }
}
