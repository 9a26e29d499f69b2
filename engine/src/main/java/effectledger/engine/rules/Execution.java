package effectledger.engine.rules;

import effectledger.schemas.Side;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Fills in a result from a scope: a compiled execution or, with no name, an effect's own executed modifiers. */
public record Execution(
        @Nullable String name, InputsUsed inputsUsed, BiConsumer<CalculationScope, ExecutionResult> calculation) {
    static Execution of(List<Modifier> modifiers) {
        InputsUsed inputsUsed = new InputsUsed();
        for (Modifier modifier : modifiers) {
            inputsUsed.addAll(modifier.inputsUsed);
            inputsUsed.situation |= modifier.when != null;
        }
        return new Execution(null, inputsUsed, (scope, result) -> {
            for (int i = 0; i < modifiers.size(); i++) {
                Modifier modifier = modifiers.get(i);
                if (scope.executes(modifier)) {
                    result.write(scope, Side.target, modifier.attribute, modifier.op, modifier.magnitude.in(scope));
                }
            }
        });
    }

    /** One that is game code: it gives nothing but the finding. */
    static Execution reported(String name) {
        InputsUsed inputsUsed = new InputsUsed();
        inputsUsed.gameCode = true;
        return new Execution(name, inputsUsed, (scope, result) -> scope.finite(scope.leftToGame(), name));
    }

    /** Whether some of its result is game code, and so is left out. */
    public boolean isReported() {
        return inputsUsed.gameCode;
    }
}
