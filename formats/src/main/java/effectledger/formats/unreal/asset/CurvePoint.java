package effectledger.formats.unreal.asset;

/**
 * A key of a curve, as it is stored.
 *
 * @param mode how the curve goes on to the next key
 * @param weights whose tangent is weighted: 1 for the arriving one, 2 for the leaving one, 3 for both
 */
public record CurvePoint(float time, float value, Mode mode, float arrive, float leave, int weights) {
    public enum Mode {
        LINEAR,
        CONSTANT,
        CUBIC,
        UNKNOWN,
        /** A simple curve has one mode for all its keys. */
        OF_THE_CURVE
    }

    static CurvePoint readSimple(AssetBytes bytes) {
        return new CurvePoint(bytes.float32(), bytes.float32(), Mode.OF_THE_CURVE, 0, 0, 0);
    }

    static CurvePoint readRich(AssetBytes bytes) {
        Mode mode =
                switch (bytes.uint8()) {
                    case 0 -> Mode.LINEAR;
                    case 1 -> Mode.CONSTANT;
                    case 2 -> Mode.CUBIC;
                    default -> Mode.UNKNOWN;
                };
        bytes.skip(1); // how the editor chose the tangents
        int weights = bytes.uint8();
        float time = bytes.float32();
        float value = bytes.float32();
        float arrive = bytes.float32();
        bytes.skip(4);
        float leave = bytes.float32();
        bytes.skip(4);
        return new CurvePoint(time, value, mode, arrive, leave, weights);
    }
}
