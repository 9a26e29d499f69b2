package effectledger.engine.rules;

import effectledger.engine.InvalidRules;
import effectledger.engine.plugin.Inputs;
import effectledger.engine.plugin.Reading;
import effectledger.schemas.Side;
import java.util.Map;

/** A scope as a plug-in sees it: only the attributes that it declared. */
record PluginInputs(CalculationScope scope, CompiledRulebook book, Map<Reading, CompiledRead> declared)
        implements Inputs {
    @Override
    public float read(Reading reading) {
        CompiledRead read = declared.get(reading);
        if (read == null) {
            throw new InvalidRules("it reads " + reading.attribute() + " in a way that reads() does not declare");
        }
        return scope.read(read);
    }

    @Override
    public float level() {
        return scope.level();
    }

    @Override
    public int stacks() {
        return scope.stacks();
    }

    @Override
    public boolean isSelf() {
        return scope.isSelf();
    }

    @Override
    public float setByCaller(String key) {
        return scope.setByCaller(key);
    }

    @Override
    public float setByCaller(String key, float fallback) {
        return scope.setByCaller(key, fallback);
    }

    @Override
    public float curve(String name, float x) {
        return scope.curve(book.curves.get(name), x);
    }

    @Override
    public boolean hasTag(Side side, String tag) {
        return scope.hasTag(side, tag);
    }

    @Override
    public int countEffects(String tag) {
        return scope.countEffects(tag);
    }

    @Override
    public float random() {
        return scope.random();
    }

    @Override
    public boolean passedIn(String tag) {
        return scope.passedIn(tag);
    }

    @Override
    public float variable(String tag) {
        return scope.variable(tag);
    }
}
