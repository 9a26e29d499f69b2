package effectledger.engine.plugin;

import effectledger.schemas.Side;
import effectledger.schemas.Use;

/** One value of one attribute that a plug-in reads. {@code channel} counts only with {@link Use#channel}. */
public record Reading(Side side, String attribute, boolean snapshot, Use use, int channel) {
    /** The live Current. */
    public static Reading current(Side side, String attribute) {
        return new Reading(side, attribute, false, Use.current, 0);
    }

    /** The live Base. */
    public static Reading base(Side side, String attribute) {
        return new Reading(side, attribute, false, Use.base, 0);
    }

    /** The frozen Current. */
    public static Reading snapshotOf(Side side, String attribute) {
        return new Reading(side, attribute, true, Use.current, 0);
    }
}
