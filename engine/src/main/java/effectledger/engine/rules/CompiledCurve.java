package effectledger.engine.rules;

import effectledger.schemas.CurveKey;
import effectledger.schemas.CurveRule;
import effectledger.schemas.Interpolation;
import effectledger.schemas.KeyInterpolation;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A function of one number, through keys. Beyond the ends the end value holds. */
public final class CompiledCurve {
    public final String name;
    private final float[] xs;
    private final float[] ys;
    private final List<CurveKey> keys;
    private final KeyInterpolation usual;

    CompiledCurve(CurveRule rule) {
        keys = rule.getKeys();
        RuleFaults.unless(!keys.isEmpty(), "it has no keys");
        name = rule.getName();
        usual = rule.getInterpolation() == Interpolation.linear ? KeyInterpolation.linear : KeyInterpolation.constant;
        xs = new float[keys.size()];
        ys = new float[keys.size()];
        for (int i = 0; i < xs.length; i++) {
            xs[i] = keys.get(i).getX() + 0f;
            ys[i] = keys.get(i).getY();
            RuleFaults.unless(i == 0 || xs[i - 1] < xs[i], "its keys must rise");
        }
    }

    public float at(float x) {
        if (Float.isNaN(x)) {
            return x;
        }
        int found = Arrays.binarySearch(xs, x + 0f);
        int before = found >= 0 ? found : -found - 2;
        if (before < 0) {
            return ys[0];
        }
        if (found >= 0 || before == xs.length - 1) {
            return ys[before];
        }
        float share = (x - xs[before]) / (xs[before + 1] - xs[before]);
        return switch (Objects.requireNonNullElse(keys.get(before).getInterpolation(), usual)) {
            case constant -> ys[before];
            case linear -> between(ys[before], ys[before + 1], share);
            case cubic -> bezier(before, share);
        };
    }

    /** By De Casteljau's steps. The two inner points lie a third of the way along each key's tangent. */
    private float bezier(int key, float share) {
        float width = xs[key + 1] - xs[key];
        float leaving = ys[key] + keys.get(key).getLeave() * width / 3;
        float arriving = ys[key + 1] - keys.get(key + 1).getArrive() * width / 3;
        float first = between(ys[key], leaving, share);
        float middle = between(leaving, arriving, share);
        float last = between(arriving, ys[key + 1], share);
        return between(between(first, middle, share), between(middle, last, share), share);
    }

    private static float between(float from, float to, float share) {
        return from + (to - from) * share;
    }
}
