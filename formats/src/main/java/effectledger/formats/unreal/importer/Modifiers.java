package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.vocabulary.Names;
import effectledger.formats.unreal.vocabulary.Tags;
import effectledger.formats.unreal.yaml.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The modifiers and the executions of one effect. */
final class Modifiers {
    /** An execution with no class writes nothing, and its conditional effects always follow. */
    static final String NO_CALCULATION = "None";

    private final Vocabulary words;
    private final Draft draft;
    private final Magnitudes magnitudes;

    Modifiers(Vocabulary words, Draft draft) {
        this.words = words;
        this.draft = draft;
        this.magnitudes = new Magnitudes(words, draft);
    }

    /** The classes of an effect's executions. */
    static List<ObjectPath> executionsOf(Properties fields) {
        return fields.list("Executions", Properties.class).stream()
                .flatMap(execution -> execution.object("CalculationClass").stream())
                .toList();
    }

    /** {@code executed} says that the effect is instant or periodic. */
    List<Keys> modifiers(Properties fields, boolean executed) {
        List<Keys> modifiers = new ArrayList<>();
        for (Properties stored : fields.list("Modifiers", Properties.class)) {
            Optional<String> attribute = magnitudes.attribute(stored.struct("Attribute"));
            if (attribute.isEmpty()) {
                draft.note("a modifier that names no attribute is left out");
                continue;
            }
            Keys modifier =
                    Keys.of("attribute", attribute.get()).putAll(operation(stored, "its change to " + attribute.get()));
            if (executed && modifier.has("when") && !words.project().runsOn54()) {
                draft.report("before 5.4 Unreal may ignore the tag requirements of an instant or periodic modifier");
            }
            modifiers.add(modifier);
        }
        return modifiers;
    }

    List<Object> executions(Properties fields) {
        List<Object> executions = new ArrayList<>();
        for (Properties stored : fields.list("Executions", Properties.class)) {
            Optional<ObjectPath> code = stored.object("CalculationClass");
            List<Object> effects = new FollowUps(words, draft).conditional(stored, "ConditionalGameplayEffects");
            if (code.isEmpty()) {
                if (!effects.isEmpty()) {
                    executions.add(Keys.of("execution", NO_CALCULATION).put("effects", effects));
                }
                continue;
            }
            String name = Names.fit(words.executions().name(code.get()));
            draft.note(executionNote(name));
            Keys use = new Keys()
                    .putSome("passedInTags", words.tags().container(stored, "PassedInTags"))
                    .putSome("modifiers", calculationModifiers(stored))
                    .putSome("effects", effects);
            executions.add(use.isEmpty() ? name : Keys.of("execution", name).putAll(use));
        }
        return executions;
    }

    static String executionNote(String name) {
        return "the execution " + name + " is reported, since it is game code";
    }

    private List<Keys> calculationModifiers(Properties execution) {
        List<Keys> modifiers = new ArrayList<>();
        for (Properties stored : execution.list("CalculationModifiers", Properties.class)) {
            Properties capture = stored.struct("CapturedAttribute");
            Keys subject = new Keys();
            if (Choices.AGGREGATOR.of(stored).equals("variable")) {
                subject.putUnless("variable", words.tags().single(stored.struct("TransientAggregatorIdentifier")), "");
            } else {
                magnitudes.attribute(capture.struct("AttributeToCapture")).ifPresent(attribute -> subject.put(
                                "attribute", attribute)
                        .putUnless("from", Choices.FROM.of(capture), "target"));
            }
            if (subject.isEmpty()) {
                draft.note("a calculation modifier that names nothing is left out");
            } else {
                modifiers.add(subject.putAll(operation(stored, "a calculation modifier")));
            }
        }
        return modifiers;
    }

    /** Unreal adds an ability's tags to the source tags of the specs that it makes, and rules do not. */
    private void reportIfAskingForAnAbility(Properties requirements) {
        Stream.of(
                        words.tags().container(requirements, "RequireTags"),
                        words.tags().container(requirements, "IgnoreTags"),
                        words.queries().testedBy(requirements.struct("TagQuery")))
                .flatMap(List::stream)
                .filter(asked -> words.abilityTags().stream().anyMatch(tag -> Tags.matches(tag, asked)))
                .forEach(asked ->
                        draft.report("a modifier asks its source for " + asked + ", which is an ability's tag"));
    }

    private Keys operation(Properties stored, String what) {
        reportIfAskingForAnAbility(stored.struct("SourceTags"));
        Keys when = new Keys();
        draft.orReport(() -> when.putSome("source", words.queries().requirements(stored.struct("SourceTags")))
                .putSome("target", words.queries().requirements(stored.struct("TargetTags"))));
        return Keys.of("op", Choices.OP.of(stored))
                .put("magnitude", magnitudes.of(stored.struct("ModifierMagnitude"), what))
                .putUnless("channel", Choices.channel(stored.struct("EvaluationChannelSettings"), "Channel"), 0)
                .putSome("when", when);
    }
}
