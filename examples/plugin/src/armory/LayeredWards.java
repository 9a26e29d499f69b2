package armory;

import effectledger.engine.plugin.Inputs;
import effectledger.engine.plugin.MagnitudeCalculation;
import effectledger.engine.plugin.Reading;
import effectledger.schemas.Side;
import java.util.List;

/** Armor from wards, with diminishing returns: the first gives all of Spirit, the second half, the third a third. */
public final class LayeredWards implements MagnitudeCalculation {
    private static final Reading SPIRIT = Reading.current(Side.target, "Spirit");

    @Override
    public String name() {
        return "LayeredWards";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<Reading> reads() {
        return List.of(SPIRIT);
    }

    @Override
    public float magnitude(Inputs inputs) {
        float spirit = inputs.read(SPIRIT);
        int wards = inputs.countEffects("Buff.Ward");
        float armor = 0;
        for (int ward = 1; ward <= wards; ward++) {
            armor += spirit / ward;
        }
        return armor;
    }
}
