package effectledger.formats.rules.declared;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.Place;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import effectledger.schemas.CurveKey;
import effectledger.schemas.CurveRule;
import effectledger.schemas.Interpolation;
import effectledger.schemas.KeyInterpolation;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads curves. */
public final class CurveReader {
    private CurveReader() {}

    public static CurveRule read(DeclaredNames.Declaration curve) {
        RulesMap fields = curve.body().fields(RuleKeys.CURVE);
        RulesValue keys = fields.need("keys");
        KeyInterpolation usual = fields.get("interpolation").choice(KeyInterpolation.linear);
        NavigableMap<Float, CurveKey> byInput = new TreeMap<>();
        for (Entry entry : keys.entries()) {
            // Adding zero makes -0 the same key as 0.
            float x = keys.keyOf(entry).number(Float.NaN) + 0f;
            RulesValue y = keys.valueOf(entry);
            if (!y.present()) {
                y.error("the key " + quote(entry.key()) + " has no value. Write decimals with a point.");
            } else if (byInput.put(x, key(x, y, usual)) != null && !Float.isNaN(x)) {
                keys.keyOf(entry).error("the key " + quote(entry.key()) + " equals an earlier one. Keep one.");
            }
        }
        if (keys.isMap() && keys.entries().isEmpty()) {
            keys.error("a curve needs at least one key, as in {1: 20, 5: 60}.");
        }
        Interpolation whole = usual == KeyInterpolation.constant ? Interpolation.constant : Interpolation.linear;
        return new CurveRule(curve.name(), List.copyOf(byInput.values()), whole);
    }

    /** A curve as a whole cannot be cubic in the model, so each of its keys says that it is. */
    private static CurveKey key(float x, RulesValue y, KeyInterpolation usual) {
        KeyInterpolation implied = usual == KeyInterpolation.cubic ? usual : null;
        if (!y.isMap()) {
            return new CurveKey(x, y.number(0), implied, 0f, 0f);
        }
        RulesMap fields = y.fields(RuleKeys.CURVE_KEY);
        KeyInterpolation own = fields.get("interpolation").choice(usual);
        return new CurveKey(
                x,
                fields.need("value").number(0),
                own == usual ? implied : own,
                fields.get("arrive").number(0),
                fields.get("leave").number(0));
    }

    /** That of the curves in an included table. */
    static Interpolation interpolation(RulesValue value) {
        if (value.is("cubic")) {
            value.error("cubic curves are refused in a table, since an export does not hold their tangents."
                    + " Write the curve under curves, or read its asset with \"ledger import unreal\".");
            return Interpolation.linear;
        }
        return value.choice(Interpolation.linear);
    }

    /** A table's row, as the same curve would stand in a rules file. */
    static Entry fromTable(Entry row, RulesValue interpolation) {
        Place place = row.place();
        Scalar mode = new Scalar(place, interpolation(interpolation).name(), true);
        List<Entry> keys = List.of(new Entry(place, "keys", row.value()), new Entry(place, "interpolation", mode));
        return new Entry(place, row.key(), new Mapping(place, keys));
    }
}
