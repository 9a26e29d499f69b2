package effectledger.formats.rules;

import effectledger.schemas.RangeRule;

/** Reads what commands may send for SetByCaller keys. */
final class Ranges {
    private Ranges() {}

    static RangeRule read(Names.Declaration range) {
        Fields fields = range.body().fields(Shape.RANGE);
        Float min = fields.get("min").ifPresent(value -> value.number(Float.NaN));
        Float max = fields.get("max").ifPresent(value -> value.number(Float.NaN));
        if (min != null && max != null && min > max) {
            range.body().error("min is above max, so every value would be out of range.");
        }
        return new RangeRule(range.name(), min, max);
    }

    /** A range under a mistyped key would silently check nothing. A plug-in may read any key. */
    static void warnOfUnread(Declarations declared) {
        Suggestions suggestions = new Suggestions();
        for (Names.Declaration range : declared.ranges.all()) {
            if (!declared.keysRead.has(range.name())) {
                String hint = suggestions.of(range.name(), () -> declared.keysRead.all().stream()
                        .filter(key -> declared.ranges.find(key) == null)
                        .toList());
                if (!hint.isEmpty()) {
                    range.body().warn("no magnitude or formula reads this key." + hint);
                }
            }
        }
    }
}
