package effectledger.engine.rules;

import effectledger.engine.Plugins;
import effectledger.schemas.Aggregation;
import effectledger.schemas.Rules;

/** The built-in rules, which declare nothing. A recorded match whose start names no rules pins their hash. */
public final class NoRules {
    public static final CompiledRulebook BOOK = CompiledRulebook.compile(
            Rules.newBuilder()
                    .setName("none")
                    .setAggregation(Aggregation.unreal)
                    .build(),
            Plugins.none());

    private NoRules() {}
}
