package effectledger.formats.rules.declared;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.Wording;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Scalar;
import effectledger.formats.source.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map with a fixed set of keys, in any letter case. Any other key is an error, as is one given twice. */
public final class RulesMap {
    private final RulesValue whole;
    private final RuleKeys kind;
    private final @Nullable RulesValue[] values;
    private final RulesValue absent;
    private boolean misread;

    RulesMap(RulesValue whole, RuleKeys kind) {
        this.whole = whole;
        this.kind = kind;
        this.values = new RulesValue[kind.keys().size()];
        this.absent = whole.with(new Scalar(whole.place(), "", true));
        this.misread = !whole.isMap() && whole.present();
        for (Entry entry : whole.entries()) {
            int index = kind.indexOf(entry.key().strip());
            if (index < 0) {
                misread = true;
                whole.keyOf(entry).error(unknown(entry));
            } else if (values[index] != null) {
                whole.keyOf(entry).error("the key " + quote(entry.key()) + " is repeated in another case. Keep one.");
            } else {
                values[index] = new RulesValue(
                        whole.problems(), whole.owner(), kind.keys().get(index), entry.value());
                if (kind != RuleKeys.RULES
                        && entry.value() instanceof Scalar value
                        && value.isNull()
                        && value.text().isEmpty()) {
                    whole.keyOf(entry)
                            .warn(entry.key() + " has no value, so it counts as absent. Write null if that is meant.");
                }
            }
        }
    }

    public RulesValue whole() {
        return whole;
    }

    public RulesValue get(String key) {
        RulesValue value = values[kind.keys().indexOf(key)];
        return value == null ? absent : value;
    }

    public boolean has(String key) {
        return get(key).present();
    }

    /** A value that must be there. */
    public RulesValue need(String key) {
        if (!has(key)) {
            lacks(key + " is missing" + (whole.owner().endsWith(whole.key()) ? "." : " under " + whole.key() + "."));
        }
        return get(key);
    }

    /** Reports that something is missing, unless a mistyped key, already reported, may be that thing. */
    public void lacks(String message) {
        if (!misread) {
            whole.error(message);
        }
    }

    /** Takes over each of the parent's keys that is not given here, and returns their values. */
    public List<RulesValue> inherit(RulesMap parent) {
        List<RulesValue> inherited = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            RulesValue value = parent.values[i];
            if (values[i] == null && value != null) {
                values[i] = value;
                inherited.add(value);
            }
        }
        return inherited;
    }

    /** Each of these keys is an error, for the reason that follows its name. Inherited keys are let be. */
    public void forbid(String reason, String... keys) {
        own(keys).forEach(value -> value.error(value.key() + " " + reason));
    }

    /** The same for every key but one. */
    public void forbidAllBut(String allowed, String reason) {
        forbid(reason, kind.keys().stream().filter(key -> !key.equals(allowed)).toArray(String[]::new));
    }

    void replace(String key, RulesValue value) {
        values[kind.keys().indexOf(key)] = value;
    }

    /** Each of these keys is harmless and does nothing, for a reason. Inherited keys are let be. */
    public void idle(String reason, String... keys) {
        own(keys).forEach(value -> value.warn(value.key() + " does nothing " + reason));
    }

    private List<RulesValue> own(String... keys) {
        List<RulesValue> own = new ArrayList<>();
        for (String key : keys) {
            RulesValue value = get(key);
            boolean empty =
                    value.node() instanceof Sequence list && list.items().isEmpty();
            if (value.present() && !empty && value.owner().equals(whole.owner())) {
                own.add(value);
            }
        }
        return own;
    }

    private String unknown(Entry entry) {
        String hint = Wording.didYouMean(entry.key(), kind.keys());
        if (hint.isEmpty() && entry.value().isNull()) {
            hint = " Inside { }, a comma ends a value: put a formula in quotes, and write decimals with a point."
                    + " A colon needs a space after it.";
        } else if (hint.isEmpty()) {
            hint = " Use "
                    + Wording.either(kind.keys().stream()
                            .filter(key -> !key.startsWith("$"))
                            .toList()) + ".";
        }
        return quote(entry.key()) + " is not a key here." + hint;
    }
}
