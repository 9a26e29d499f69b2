package effectledger.formats.unreal.yaml;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A map of a rules file, in order. A value is text, a number, a boolean, a list, further keys or {@link #NULL}.
 */
public final class Keys {
    /** Takes away an inherited key. */
    public static final Object NULL = new Object();

    private final Map<String, Object> entries = new LinkedHashMap<>();

    public static Keys of(String key, Object value) {
        return new Keys().put(key, value);
    }

    public static Keys reported() {
        return of("reported", true);
    }

    public Keys put(String key, Object value) {
        entries.put(key, value);
        return this;
    }

    public Keys putUnless(String key, Object value, Object usual) {
        return value.equals(usual) ? this : put(key, value);
    }

    /** Leaves out an empty list or map. */
    public Keys putSome(String key, Object value) {
        return value.equals(new Keys()) ? this : putUnless(key, value, List.of());
    }

    public Keys putIfPresent(String key, Optional<?> value) {
        value.ifPresent(present -> put(key, present));
        return this;
    }

    public Keys putAll(Keys more) {
        entries.putAll(more.entries);
        return this;
    }

    public boolean has(String key) {
        return entries.containsKey(key);
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public Map<String, Object> entries() {
        return Collections.unmodifiableMap(entries);
    }

    /** What must be said on top of a parent's keys to give these. */
    public Keys differencesFrom(Keys parent) {
        Keys differences = new Keys();
        entries.forEach((key, value) -> differences.putUnless(key, value, parent.entries.getOrDefault(key, NULL)));
        parent.entries.keySet().stream().filter(key -> !has(key)).forEach(key -> differences.put(key, NULL));
        return differences;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Keys keys && entries.equals(keys.entries);
    }

    @Override
    public int hashCode() {
        return entries.hashCode();
    }
}
