package effectledger.engine.rules;

import effectledger.engine.plugin.Outputs;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import java.util.List;
import java.util.Objects;

/** A result as a plug-in fills it in, held to the rules that a formula's outputs are checked against. */
record PluginOutputs(CalculationScope scope, CompiledRulebook book, ExecutionResult result) implements Outputs {
    /** The writes and effects that one call of a plug-in may give. Only an endless loop comes near it. */
    private static final int PLUGIN_OUTPUTS = 1_000_000;

    @Override
    public float step(String name, float value) {
        scope.noteStep(name, null, value);
        return value;
    }

    @Override
    public void write(Side to, String attribute, Op op, float magnitude) {
        checkRoom();
        result.write(
                scope, Objects.requireNonNull(to), book.writable(attribute), Objects.requireNonNull(op), magnitude);
    }

    @Override
    public void queue(Side to, String effect) {
        checkRoom();
        result.followUps.add(FollowUp.inheriting(
                new FollowUpRule(book.effects.get(effect).name, Objects.requireNonNull(to), null, null, List.of())));
    }

    private void checkRoom() {
        RuleFaults.unless(
                result.outputs.size() + result.followUps.size() < PLUGIN_OUTPUTS,
                "it gives more than 1,000,000 writes and effects");
    }
}
