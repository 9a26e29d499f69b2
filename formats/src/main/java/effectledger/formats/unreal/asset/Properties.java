package effectledger.formats.unreal.asset;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What an object or a struct stores, which is only how it differs from its parent. So each getter has a default for a
 * property that is absent; for one that is present and is not what was asked for, it throws {@link UnreadableAsset}.
 */
public final class Properties {
    public static final Properties NONE = new Properties("", Map.of());

    /** Stands for a reference to no object. */
    enum Nothing {
        NULL
    }

    /** A value that could not be decoded, which matters only if it is asked for. */
    record Opaque(String reason) {}

    private final String struct;
    private final Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Properties(String struct, Map<String, Object> values) {
        this.struct = struct;
        this.values.putAll(values);
    }

    /** The struct's type, or nothing for an object. */
    public String type() {
        return struct;
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public float number(String name, float absent) {
        return get(name, Number.class).map(Number::floatValue).orElse(absent);
    }

    public int integer(String name, int absent) {
        return get(name, Integer.class).orElse(absent);
    }

    public boolean flag(String name, boolean absent) {
        return get(name, Boolean.class).orElse(absent);
    }

    /** A name or a string; empty for Unreal's {@code None}. */
    public String text(String name) {
        return get(name, String.class).filter(text -> !text.equals("None")).orElse("");
    }

    /** An enum's symbol, without the enum's own name. */
    public String symbol(String name, String absent) {
        return get(name, String.class)
                .map(symbol -> symbol.substring(symbol.lastIndexOf(':') + 1))
                .orElse(absent);
    }

    public Optional<ObjectPath> object(String name) {
        return values.get(name) == Nothing.NULL ? Optional.empty() : get(name, ObjectPath.class);
    }

    public Properties struct(String name) {
        return get(name, Properties.class).orElse(NONE);
    }

    /** An array's items or a container's tags, without references to nothing. */
    public <T> List<T> list(String name, Class<T> item) {
        List<?> items = get(name, List.class).orElse(List.of());
        return items.stream()
                .filter(value -> value != Nothing.NULL)
                .map(value -> cast(name, value, item))
                .toList();
    }

    public boolean holds(String name, Class<?> type) {
        return type.isInstance(values.get(name));
    }

    /** Every struct of a type, at any depth. */
    public Stream<Properties> find(String type) {
        return struct.equals(type)
                ? Stream.of(this)
                : values.values().stream()
                        .flatMap(value -> value instanceof List<?> items ? items.stream() : Stream.of(value))
                        .flatMap(value -> value instanceof Properties inner ? inner.find(type) : Stream.empty());
    }

    /** These differences on top of the parent's values: within structs too, while an array is replaced whole. */
    public Properties over(Properties parent) {
        Properties merged = new Properties(struct, parent.values);
        values.forEach((name, value) -> merged.values.put(
                name,
                value instanceof Properties own && parent.values.get(name) instanceof Properties inherited
                        ? own.over(inherited)
                        : value));
        return merged;
    }

    /** Only the properties that a map's keys name, under the names that are its values. */
    public Properties renamed(Map<String, String> names) {
        Properties picked = new Properties(struct, Map.of());
        names.forEach(
                (from, to) -> Optional.ofNullable(values.get(from)).ifPresent(value -> picked.values.put(to, value)));
        return picked;
    }

    private <T> Optional<T> get(String name, Class<T> type) {
        return Optional.ofNullable(values.get(name)).map(value -> cast(name, value, type));
    }

    private static <T> T cast(String name, Object value, Class<T> type) {
        if (value instanceof Opaque opaque) {
            throw new UnreadableAsset("its " + name + " cannot be read: " + opaque.reason());
        }
        if (!type.isInstance(value)) {
            throw new UnreadableAsset("its " + name + " is not of the type that Unreal gives it");
        }
        return type.cast(value);
    }
}
