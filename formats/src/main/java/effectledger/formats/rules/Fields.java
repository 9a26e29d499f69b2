package effectledger.formats.rules;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.Wording;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Scalar;
import effectledger.formats.source.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map with a fixed set of keys, in any letter case. Any other key is an error, as is one given twice. */
final class Fields {
    private final Value whole;
    private final Shape shape;
    private final @Nullable Value[] values;
    private final Value absent;
    private boolean misread;

    Fields(Value whole, Shape shape) {
        this.whole = whole;
        this.shape = shape;
        this.values = new Value[shape.keys().size()];
        this.absent = whole.with(new Scalar(whole.place(), "", true));
        this.misread = !whole.isMap() && whole.present();
        for (Entry entry : whole.entries()) {
            int index = shape.indexOf(entry.key().strip());
            if (index < 0) {
                misread = true;
                whole.keyOf(entry).error(unknown(entry));
            } else if (values[index] != null) {
                whole.keyOf(entry).error("the key " + quote(entry.key()) + " is repeated in another case. Keep one.");
            } else {
                values[index] =
                        new Value(whole.problems(), whole.owner(), shape.keys().get(index), entry.value());
                if (shape != Shape.RULES
                        && entry.value() instanceof Scalar value
                        && value.isNull()
                        && value.text().isEmpty()) {
                    whole.keyOf(entry)
                            .warn(entry.key() + " has no value, so it counts as absent. Write null if that is meant.");
                }
            }
        }
    }

    Value whole() {
        return whole;
    }

    Value get(String key) {
        Value value = values[shape.keys().indexOf(key)];
        return value == null ? absent : value;
    }

    boolean has(String key) {
        return get(key).present();
    }

    /** A value that must be there. */
    Value need(String key) {
        if (!has(key)) {
            lacks(key + " is missing" + (whole.owner().endsWith(whole.key()) ? "." : " under " + whole.key() + "."));
        }
        return get(key);
    }

    /** Reports that something is missing, unless a mistyped key, already reported, may be that thing. */
    void lacks(String message) {
        if (!misread) {
            whole.error(message);
        }
    }

    /** Takes over each of the parent's keys that is not given here, and returns their values. */
    List<Value> inherit(Fields parent) {
        List<Value> inherited = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            Value value = parent.values[i];
            if (values[i] == null && value != null) {
                values[i] = value;
                inherited.add(value);
            }
        }
        return inherited;
    }

    /** Each of these keys is an error, for the reason that follows its name. Inherited keys are let be. */
    void forbid(String reason, String... keys) {
        own(keys).forEach(value -> value.error(value.key() + " " + reason));
    }

    /** Each of these keys is harmless and does nothing, for a reason. Inherited keys are let be. */
    void idle(String reason, String... keys) {
        own(keys).forEach(value -> value.warn(value.key() + " does nothing " + reason));
    }

    private List<Value> own(String... keys) {
        List<Value> own = new ArrayList<>();
        for (String key : keys) {
            Value value = get(key);
            boolean empty =
                    value.node() instanceof Sequence list && list.items().isEmpty();
            if (value.present() && !empty && value.owner().equals(whole.owner())) {
                own.add(value);
            }
        }
        return own;
    }

    private String unknown(Entry entry) {
        String hint = Wording.didYouMean(entry.key(), shape.keys());
        if (hint.isEmpty() && entry.value().isNull()) {
            hint = " Inside { }, a comma ends a value: put a formula in quotes, and write decimals with a point."
                    + " A colon needs a space after it.";
        } else if (hint.isEmpty()) {
            hint = " Use "
                    + Wording.either(shape.keys().stream()
                            .filter(key -> !key.startsWith("$"))
                            .toList()) + ".";
        }
        return quote(entry.key()) + " is not a key here." + hint;
    }
}
