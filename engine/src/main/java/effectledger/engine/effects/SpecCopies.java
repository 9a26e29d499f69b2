package effectledger.engine.effects;

import effectledger.schemas.Application;
import effectledger.schemas.Spec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Specs made from other specs. The state may hold the original, so it is never changed. */
public final class SpecCopies {
    private SpecCopies() {}

    /** A parent that hands nothing down: no source, level 1. */
    public static Spec orphan() {
        List<String> none = List.of();
        return new Spec("", null, 1f, Map.of(), none, null, Map.of(), null, none, none, List.of(), false, List.of());
    }

    public static Spec copy(Spec spec) {
        return new Spec(
                spec.getEffect(),
                spec.getSource(),
                spec.getLevel(),
                spec.getSetByCaller(),
                spec.getContextTags(),
                spec.getAbility(),
                spec.getMeta(),
                spec.getDurationMicros(),
                spec.getGrantTags(),
                spec.getSourceTags(),
                spec.getSourceSnapshots(),
                spec.getFollowsSource(),
                spec.getLastOfSource());
    }

    /** Without what its children take afresh. A thousand parents may wait at once, each with an actor's worth of that. */
    static Spec handedDown(Spec parent) {
        Spec lean = copy(parent);
        lean.setSourceTags(List.of());
        lean.setSourceSnapshots(List.of());
        return lean;
    }

    /** A copy in which these values replace those of the same keys. */
    public static Spec withValues(Spec spec, Map<String, Float> values) {
        Map<String, Float> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        merged.putAll(spec.getSetByCaller());
        merged.putAll(values);
        Spec copy = copy(spec);
        copy.setSetByCaller(merged);
        return copy;
    }

    /** The same with another level too, unless that is null. It is the spec itself if nothing is given. */
    static Spec with(Spec spec, @Nullable Float level, Map<String, Float> values) {
        if (level == null && values.isEmpty()) {
            return spec;
        }
        Spec copy = withValues(spec, values);
        copy.setLevel(level == null ? spec.getLevel() : level);
        return copy;
    }

    public static Application withSpec(Application application, Spec spec) {
        return new Application(
                spec,
                application.getHandle(),
                application.getTargetSnapshots(),
                application.getTargetTags(),
                application.getRunMicros(),
                application.getFrozen(),
                application.getRecorded(),
                application.getPeriodMicros());
    }
}
