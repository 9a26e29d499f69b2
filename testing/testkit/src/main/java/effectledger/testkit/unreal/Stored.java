package effectledger.testkit.unreal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The properties that an object or a struct stores. Each method adds one and returns this. */
public final class Stored {
    private record Property(String name, List<String> type, boolean flag, Consumer<AssetOutput> value) {}

    private final List<Property> properties = new ArrayList<>();

    public static Stored stored() {
        return new Stored();
    }

    public Stored and(Stored more) {
        properties.addAll(more.properties);
        return this;
    }

    public Stored number(String name, double value) {
        return add(name, out -> out.float32((float) value), "FloatProperty");
    }

    public Stored integer(String name, int value) {
        return add(name, out -> out.int32(value), "IntProperty");
    }

    public Stored flag(String name, boolean value) {
        properties.add(new Property(name, List.of("BoolProperty"), value, out -> {}));
        return this;
    }

    public Stored name(String name, String value) {
        return add(name, out -> out.name(value), "NameProperty");
    }

    public Stored string(String name, String value) {
        return add(name, out -> out.string(value), "StrProperty");
    }

    public Stored symbol(String name, String type, String symbol) {
        return add(name, out -> out.name(type + "::" + symbol), "EnumProperty", type);
    }

    /** {@code path} is {@code /Package.Object}, the name of an export, or empty for none. */
    public Stored object(String name, String path) {
        return add(name, out -> out.reference(path), "ObjectProperty");
    }

    public Stored objects(String name, String... paths) {
        return add(
                name,
                out -> List.of(paths).forEach(out.int32(paths.length)::reference),
                "ArrayProperty",
                "ObjectProperty");
    }

    public Stored bytes(String name, int... values) {
        return add(
                name,
                out -> Arrays.stream(values).forEach(out.int32(values.length)::uint8),
                "ArrayProperty",
                "ByteProperty");
    }

    public Stored tags(String name, String... tags) {
        return add(
                name,
                out -> List.of(tags).forEach(out.int32(tags.length)::name),
                "StructProperty",
                "GameplayTagContainer");
    }

    public Stored struct(String name, String type, Stored value) {
        return add(name, value::write, "StructProperty", type);
    }

    public Stored structs(String name, String type, Stored... items) {
        return array(name, type, items.length, out -> List.of(items).forEach(item -> item.write(out)));
    }

    Stored array(String name, String struct, int count, Consumer<AssetOutput> items) {
        Consumer<AssetOutput> value = out -> {
            out.int32(count);
            if (out.engine.since(Engine.UE_5_4)) {
                items.accept(out);
            } else {
                write(new Property(name, List.of("StructProperty", struct), false, items), out);
            }
        };
        return add(name, value, "ArrayProperty", "StructProperty", struct);
    }

    Stored add(String name, Consumer<AssetOutput> value, String... type) {
        properties.add(new Property(name, List.of(type), false, value));
        return this;
    }

    void write(AssetOutput out) {
        properties.forEach(property -> write(property, out));
        out.name("None");
    }

    private static void write(Property property, AssetOutput out) {
        byte[] value = out.aside(property.value());
        List<String> type = property.type();
        out.name(property.name());
        if (out.engine.since(Engine.UE_5_4)) {
            for (int i = 0; i < type.size(); i++) {
                out.name(type.get(i)).int32(i < type.size() - 1 ? 1 : 0);
            }
            out.int32(value.length).uint8(property.flag() ? 16 : 0);
        } else {
            out.name(type.get(0)).int32(value.length).int32(0);
            switch (type.get(0)) {
                case "StructProperty" -> out.name(type.get(1)).zeros(16);
                case "BoolProperty" -> out.uint8(property.flag() ? 1 : 0);
                case "EnumProperty", "ArrayProperty" -> out.name(type.get(1));
                default -> {}
            }
            out.uint8(0);
        }
        out.raw(value);
    }
}
