package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.asset.UnreadableAsset;
import java.util.List;

/** Each enum of Unreal's, under the property that holds it: its symbols and their words in rules, the default first. */
enum Choices {
    DURATION("DurationPolicy", "Instant instant Infinite infinite HasDuration timed"),
    ON_RESUME("PeriodicInhibitionPolicy", "NeverReset keep ResetPeriod reset ExecuteAndResetPeriod execute"),
    OP(
            "ModifierOp",
            "AddBase AddBase Additive AddBase MultiplyAdditive MultiplyAdditive Multiplicitive MultiplyAdditive"
                    + " DivideAdditive DivideAdditive Division DivideAdditive MultiplyCompound MultiplyCompound"
                    + " AddFinal AddFinal Override Override"),
    MAGNITUDE(
            "MagnitudeCalculationType",
            "ScalableFloat scalable AttributeBased attribute CustomCalculationClass code SetByCaller setByCaller"),
    FROM("AttributeSource", "Source source Target target"),
    USE(
            "AttributeCalculationType",
            "AttributeMagnitude current AttributeBaseValue base AttributeBonusMagnitude bonus"
                    + " AttributeMagnitudeEvaluatedUpToChannel channel"),
    AGGREGATOR("AggregatorType", "CapturedAttributeBacked attribute Transient variable"),
    STACK_BY("StackingType", "None none AggregateBySource source AggregateByTarget target"),
    STACK_DURATION(
            "StackDurationRefreshPolicy",
            "RefreshOnSuccessfulApplication refresh NeverRefresh keep ExtendDuration extend"),
    STACK_PERIOD("StackPeriodResetPolicy", "ResetOnSuccessfulApplication reset NeverReset keep"),
    STACK_EXPIRY(
            "StackExpirationPolicy",
            "ClearEntireStack clear RemoveSingleStackAndRefreshDuration removeOne RefreshDuration refresh");

    private final String property;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> pairs;

    Choices(String property, String pairs) {
        this.property = property;
        this.pairs = List.of(pairs.split(" "));
    }

    String of(Properties holder) {
        String symbol = holder.symbol(property, pairs.get(0));
        for (int i = 0; i < pairs.size(); i += 2) {
            if (pairs.get(i).equalsIgnoreCase(symbol)) {
                return pairs.get(i + 1);
            }
        }
        throw unknown(property, symbol);
    }

    static int channel(Properties holder, String property) {
        String symbol = holder.symbol(property, "Channel0");
        if (!symbol.matches("Channel\\d")) {
            throw unknown(property, symbol);
        }
        return symbol.charAt(symbol.length() - 1) - '0';
    }

    private static UnreadableAsset unknown(String property, String symbol) {
        return new UnreadableAsset("its " + property + " is " + symbol + ", which Unreal 5.7 does not have");
    }
}
