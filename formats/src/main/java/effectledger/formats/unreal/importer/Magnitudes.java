package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.vocabulary.Attributes.Attribute;
import effectledger.formats.unreal.vocabulary.CurveKeys;
import effectledger.formats.unreal.vocabulary.Names;
import effectledger.formats.unreal.vocabulary.Unsure;
import effectledger.formats.unreal.yaml.Keys;
import java.util.Optional;
import java.util.function.Supplier;

/** The magnitudes of one effect. One that the rules cannot work out is left to the game. */
final class Magnitudes {
    private final Vocabulary words;
    private final Draft draft;

    Magnitudes(Vocabulary words, Draft draft) {
        this.words = words;
        this.draft = draft;
    }

    /** Of a {@code GameplayEffectModifierMagnitude}, which stores all four kinds. {@code what} is for the notes. */
    Object of(Properties magnitude, String what) {
        return orReported(what, () -> switch (Choices.MAGNITUDE.of(magnitude)) {
            case "scalable" -> scalable(magnitude.struct("ScalableFloatMagnitude"), 0);
            case "attribute" -> attributeBased(magnitude.struct("AttributeBasedMagnitude"));
            case "setByCaller" -> setByCaller(magnitude.struct("SetByCallerMagnitude"));
            default ->
                throw new Unsure(magnitude
                        .struct("CustomMagnitude")
                        .object("CalculationClassMagnitude")
                        .map(code -> code.shortName() + " is game code")
                        .orElse("it names no calculation class"));
        });
    }

    /** Of a {@code ScalableFloat}, whose value is {@code absent} unless it stores one. */
    Object ofScalable(Properties scalable, float absent, String what) {
        return orReported(what, () -> scalable(scalable, absent));
    }

    private Object orReported(String what, Supplier<Object> magnitude) {
        try {
            return magnitude.get();
        } catch (Unsure e) {
            draft.note(what + " is reported, since " + e.reason());
            return Keys.reported();
        }
    }

    private Object scalable(Properties scalable, float absent) {
        if (!scalable.struct("RegistryType").text("Name").isEmpty()) {
            throw new Unsure("it comes from a data registry");
        }
        float value = CurveKeys.finite(scalable.number("Value", absent));
        Optional<String> curve = value == 0 ? Optional.empty() : words.curves().pickedBy(scalable.struct("Curve"));
        return curve.isEmpty()
                ? value
                : new Keys().putUnless("value", value, 1f).put("curve", curve.get());
    }

    private Keys attributeBased(Properties based) {
        Properties capture = based.struct("BackingAttribute");
        String use = Choices.USE.of(based);
        Keys keys = Keys.of(
                        "attribute",
                        attribute(capture.struct("AttributeToCapture"))
                                .orElseThrow(() -> new Unsure("it reads no attribute")))
                .putUnless("from", Choices.FROM.of(capture), "target")
                .putUnless("snapshot", capture.flag("bSnapshot", false), false)
                .putUnless("use", use, "current");
        if (use.equals("channel")) {
            keys.put("channel", Choices.channel(based, "FinalChannel"));
        }
        // No modifier counts in a Base, so there is nothing to filter.
        if (!use.equals("base")) {
            keys.putSome("sourceFilter", words.tags().container(based, "SourceTagFilter"))
                    .putSome("targetFilter", words.tags().container(based, "TargetTagFilter"));
        }
        return keys.putIfPresent("curve", words.curves().pickedBy(based.struct("AttributeCurve")))
                .putUnless("coefficient", scalable(based.struct("Coefficient"), 1), 1f)
                .putUnless("preAdd", scalable(based.struct("PreMultiplyAdditiveValue"), 0), 0f)
                .putUnless("postAdd", scalable(based.struct("PostMultiplyAdditiveValue"), 0), 0f);
    }

    private Keys setByCaller(Properties key) {
        String tag = words.tags().single(key.struct("DataTag"));
        if (tag.isEmpty() && key.text("DataName").isEmpty()) {
            throw new Unsure("it is set by the caller under no key");
        }
        return Keys.of("setByCaller", tag.isEmpty() ? Names.fit(key.text("DataName")) : tag);
    }

    /** The name of what a {@code GameplayAttribute} picks, if anything. */
    Optional<String> attribute(Properties stored) {
        Optional<Attribute> picked = words.attributes().read(stored);
        picked.ifPresent(words.attributes()::note);
        picked.filter(attribute -> !words.attributes().isKnownToPlugin(attribute))
                .ifPresent(attribute -> draft.report("several attribute sets have " + attribute.property()));
        return picked.map(words.attributes()::name);
    }
}
