package effectledger.formats.unreal.vocabulary;

import effectledger.formats.unreal.asset.CurvePoint;
import effectledger.formats.unreal.asset.CurvePoint.Mode;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.yaml.Keys;
import effectledger.formats.unreal.yaml.YamlText;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Turns a curve table's row into a curve, or throws {@link Unsure}. */
public final class CurveKeys {
    private static final int ARRIVE_WEIGHTED = 1;
    private static final int LEAVE_WEIGHTED = 2;

    private final Properties row;
    private final List<CurvePoint> points;

    private CurveKeys(Properties row) {
        this.row = row;
        this.points = row.list("Keys", CurvePoint.class);
    }

    public static Keys of(Properties row) {
        return new CurveKeys(row).curve();
    }

    private Keys curve() {
        if (points.isEmpty()) {
            throw new Unsure("it has no keys");
        }
        if (points.size() > 1
                && !Stream.of("PreInfinityExtrap", "PostInfinityExtrap")
                        .allMatch(end -> row.symbol(end, "RCCE_Constant").equals("RCCE_Constant"))) {
            throw new Unsure("it goes on changing beyond its keys, and curves in rules stay level there");
        }
        Mode usual = mode(0);
        Keys keys = new Keys();
        for (int i = 0; i < points.size(); i++) {
            float time = finite(points.get(i).time());
            if (i > 0 && time <= points.get(i - 1).time()) {
                throw new Unsure("two of its keys have one time, or are out of order");
            }
            keys.put(YamlText.number(time), key(i, usual));
        }
        return new Keys().putUnless("interpolation", word(usual), "linear").put("keys", keys);
    }

    /** A tangent is written only where it shapes a cubic stretch. */
    private Object key(int index, Mode usual) {
        CurvePoint point = points.get(index);
        boolean last = index == points.size() - 1;
        Keys more = new Keys();
        if (index > 0 && mode(index - 1) == Mode.CUBIC) {
            more.putUnless("arrive", tangent(point.arrive(), point.weights() & ARRIVE_WEIGHTED), 0f);
        }
        if (!last && mode(index) == Mode.CUBIC) {
            more.putUnless("leave", tangent(point.leave(), point.weights() & LEAVE_WEIGHTED), 0f);
        }
        if (!last) {
            more.putUnless("interpolation", word(mode(index)), word(usual));
        }
        float value = finite(point.value());
        return more.isEmpty() ? value : Keys.of("value", value).putAll(more);
    }

    private Mode mode(int index) {
        Mode mode = points.get(index).mode();
        if (mode == Mode.OF_THE_CURVE) {
            mode = switch (row.symbol("InterpMode", "RCIM_Linear")) {
                case "RCIM_Linear" -> Mode.LINEAR;
                case "RCIM_Constant" -> Mode.CONSTANT;
                default -> Mode.UNKNOWN;
            };
        }
        if (mode == Mode.UNKNOWN) {
            throw new Unsure("its interpolation is of an unknown kind");
        }
        return mode;
    }

    private static float tangent(float slope, int weighted) {
        if (weighted != 0) {
            throw new Unsure("it has weighted tangents");
        }
        return finite(slope);
    }

    private static String word(Mode mode) {
        return mode.name().toLowerCase(Locale.ROOT);
    }

    /** Adding zero turns -0 into 0. */
    public static float finite(float number) {
        if (!Float.isFinite(number)) {
            throw new Unsure("it holds a number that is not finite");
        }
        return number + 0f;
    }
}
