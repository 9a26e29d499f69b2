package effectledger.testkit.unreal;

import static effectledger.testkit.unreal.Stored.stored;

import java.util.Arrays;

/** The structs and fields of the ability system, as the editor stores them. */
public final class Fields {
    private Fields() {}

    /** {@code attribute} is {@code Set.Name}, in the C++ module {@code Game}. */
    public static Stored attribute(String attribute) {
        String set = "/Script/Game." + attribute.substring(0, attribute.indexOf('.'));
        String name = attribute.substring(attribute.indexOf('.') + 1);
        return stored().string("AttributeName", name).object("AttributeOwner", set);
    }

    public static Stored scalable(double value) {
        return stored().number("Value", value);
    }

    public static Stored scalable(double value, String table, String row) {
        return scalable(value).struct("Curve", "CurveTableRowHandle", row(table, row));
    }

    public static Stored row(String table, String row) {
        return stored().object("CurveTable", TestProject.objectOf(table)).name("RowName", row);
    }

    public static Stored magnitude(double value) {
        return magnitude(scalable(value));
    }

    public static Stored magnitude(Stored scalable) {
        return stored().struct("ScalableFloatMagnitude", "ScalableFloat", scalable);
    }

    /** Such as {@code SetByCaller} in {@code SetByCallerMagnitude}. */
    public static Stored magnitude(String kind, String property, Stored value) {
        return stored().symbol("MagnitudeCalculationType", "EGameplayEffectMagnitudeCalculation", kind)
                .struct(property, kind, value);
    }

    public static Stored capture(String attribute, String from) {
        return stored().struct("AttributeToCapture", "GameplayAttribute", attribute(attribute))
                .symbol("AttributeSource", "EGameplayEffectAttributeCaptureSource", from);
    }

    public static Stored operation(String op, Stored magnitude) {
        return stored().symbol("ModifierOp", "EGameplayModOp", op)
                .struct("ModifierMagnitude", "GameplayEffectModifierMagnitude", magnitude);
    }

    public static Stored modifier(String attribute, String op, Stored magnitude) {
        return stored().struct("Attribute", "GameplayAttribute", attribute(attribute))
                .and(operation(op, magnitude));
    }

    public static Stored modifiers(Stored... modifiers) {
        return stored().structs("Modifiers", "GameplayModifierInfo", modifiers);
    }

    /** An instant effect that adds to one attribute. */
    public static Stored adds(String attribute, double amount) {
        return modifiers(modifier(attribute, "Additive", magnitude(amount)));
    }

    public static Stored infinite() {
        return stored().symbol("DurationPolicy", "EGameplayEffectDurationType", "Infinite");
    }

    public static Stored lasts(double seconds) {
        return stored().symbol("DurationPolicy", "EGameplayEffectDurationType", "HasDuration")
                .struct("DurationMagnitude", "GameplayEffectModifierMagnitude", magnitude(seconds));
    }

    /** An inherited tag container that adds these. */
    public static Stored added(String property, String... tags) {
        return stored().struct(
                        property,
                        "InheritedTagContainer",
                        stored().tags("CombinedTags", tags).tags("Added", tags));
    }

    public static Stored requirements(String property, Stored parts) {
        return stored().struct(property, "GameplayTagRequirements", parts);
    }

    /** {@code tags} are parted by spaces, and the tokens refer to them by position. */
    public static Stored query(String property, String tags, int... tokens) {
        Stored[] dictionary = Arrays.stream(tags.split(" ")).map(Fields::tag).toArray(Stored[]::new);
        return stored().struct(
                        property,
                        "GameplayTagQuery",
                        stored().structs("TagDictionary", "GameplayTag", dictionary)
                                .bytes("QueryTokenStream", tokens));
    }

    public static Stored tag(String tag) {
        return stored().name("TagName", tag);
    }

    /** A time and a value for each key. */
    public static Stored simpleCurve(float... keys) {
        return stored().array("Keys", "SimpleCurveKey", keys.length / 2, out -> {
            for (float number : keys) {
                out.float32(number);
            }
        });
    }

    /** {@code mode} is 0 for linear, 1 for constant and 2 for cubic. */
    public record RichKey(int mode, int weights, float time, float value, float arrive, float leave) {}

    public static Stored richCurve(RichKey... keys) {
        return stored().array("Keys", "RichCurveKey", keys.length, out -> {
            for (RichKey key : keys) {
                out.uint8(key.mode())
                        .uint8(0)
                        .uint8(key.weights())
                        .float32(key.time())
                        .float32(key.value());
                out.float32(key.arrive()).float32(0).float32(key.leave()).float32(0);
            }
        });
    }
}
