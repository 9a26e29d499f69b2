package effectledger.formats.unreal.importer;

import effectledger.engine.Limits;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.yaml.Keys;
import effectledger.formats.unreal.yaml.YamlText;
import java.util.stream.Stream;

/** How long a lasting effect lasts, when it ticks and how it stacks. */
record Timing(Vocabulary words, Properties fields, Draft draft) {
    private static final float SHORTEST_PERIOD = Limits.MIN_PERIOD_MICROS / 1e6f;
    private static final float SHORTEST_DURATION = 1e-6f;
    private static final float LONGEST = Limits.MAX_MICROS / 1e6f;

    Keys duration() {
        if (Choices.DURATION.of(fields).equals("infinite")) {
            return Keys.of("duration", "infinite");
        }
        Magnitudes magnitudes = new Magnitudes(words, draft);
        Object duration = magnitudes.of(fields.struct("DurationMagnitude"), "its duration");
        if (duration instanceof Float seconds && (seconds < SHORTEST_DURATION || seconds > LONGEST)) {
            draft.note("its duration is reported, since the asset gives " + YamlText.number(seconds) + " s");
            duration = Keys.reported();
        }
        if (Stream.of("OutgoingDuration", "IncomingDuration").anyMatch(this::isOfTheEngine)) {
            draft.note("its duration is reported, since effects modify the engine's own attributes for durations");
            duration = Keys.reported();
        }
        Keys keys = Keys.of("duration", duration);
        Object most = magnitudes.of(fields.struct("MaxDurationMagnitude"), "its maximum duration");
        boolean none = most instanceof Float seconds && (seconds < SHORTEST_DURATION || seconds > LONGEST);
        return none ? keys : keys.put("maxDuration", most);
    }

    private boolean isOfTheEngine(String attribute) {
        return words.attributes().setsWith(attribute).contains("AbilitySystemComponent");
    }

    Keys ticks() {
        Object period = new Magnitudes(words, draft).ofScalable(fields.struct("Period"), 0, "its period");
        if (period instanceof Float seconds && seconds <= 0) {
            return new Keys();
        }
        if (period instanceof Float seconds && (seconds < SHORTEST_PERIOD || seconds > LONGEST)) {
            draft.report("rules cannot have a period of " + YamlText.number(seconds) + " s");
            period = "reported";
        }
        if (period instanceof Keys && !staysPositive(fields.struct("Period"), period)) {
            draft.report("its period may be 0, with which Unreal makes its modifiers last");
        }
        return Keys.of("period", period)
                .putUnless("executeOnApplication", fields.flag("bExecutePeriodicEffectOnApplication", true), true)
                .putUnless("onResume", Choices.ON_RESUME.of(fields), "keep");
    }

    private boolean staysPositive(Properties scalable, Object period) {
        return !period.equals(Keys.reported())
                && scalable.number("Value", 0) > 0
                && words.curves()
                        .pickedBy(scalable.struct("Curve"))
                        .filter(words.curves()::isPositive)
                        .isPresent();
    }

    Keys stacking() {
        String by = Choices.STACK_BY.of(fields);
        if (by.equals("none")) {
            return new Keys();
        }
        int limit = Math.max(0, fields.integer("StackLimitCount", 0));
        Keys stacking = new Keys()
                .putUnless("by", by, "target")
                .putUnless("limit", limit, 0)
                .putUnless("duration", Choices.STACK_DURATION.of(fields), "refresh")
                .putUnless("period", Choices.STACK_PERIOD.of(fields), "reset")
                .putUnless("expiry", Choices.STACK_EXPIRY.of(fields), "clear")
                .putUnless("scale", fields.flag("bFactorInStackCount", true), true);
        return Keys.of("stacking", limit == 0 ? stacking : stacking.putSome("overflow", overflow()));
    }

    private Keys overflow() {
        boolean deny = fields.flag("bDenyOverflowApplication", false);
        return new Keys()
                .putSome("effects", new FollowUps(words, draft).plain(fields, "OverflowEffects"))
                .putUnless("deny", deny, false)
                .putUnless("clear", deny && fields.flag("bClearStackOnOverflow", false), false);
    }
}
