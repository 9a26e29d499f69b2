package effectledger.engine.rules;

import effectledger.schemas.Condition;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a compiled magnitude, formula or execution can ask for. The rules know the state only through this. The
 * methods that have no comment are the formula functions of the same names.
 */
public interface CalculationScope {
    float read(CompiledRead read);

    float level();

    int stacks();

    boolean isSelf();

    float setByCaller(String key);

    float setByCaller(String key, float fallback);

    float setByCaller(String key, Calculator fallback);

    float curve(CompiledCurve curve, float x);

    boolean hasTag(Side side, String tag);

    int countEffects(String tag);

    int stacksOf(Side side, String effect);

    boolean passedIn(String tag);

    float variable(String tag);

    float random();

    /** Whether the source tags and the target tags meet a condition. */
    boolean meets(@Nullable Condition when);

    /** Sets what an effect passes to the execution that is about to be computed. */
    void pass(PassedIn inputs);

    /** Whether an executed modifier counts this time. Its {@code when} is judged on its own effect's tags. */
    boolean executes(Modifier modifier);

    /** The magnitude; or NaN, with a finding, if it must be left out. */
    float finite(float magnitude, String what);

    /** The magnitude as the effect's stacks make it. */
    float scaledForStacks(Op op, float magnitude);

    /** Begins an execution that has so many named steps. */
    void makeRoomForSteps(int count);

    /** The value of an earlier step. */
    float step(int position);

    /** Keeps a step's value for later formulas, and notes it. */
    void setStep(int position, String name, String formula, float value);

    /** Shows a step to an observer, if there is one. */
    void noteStep(String name, @Nullable String formula, float value);

    /** A plug-in may take any time, and may have swallowed what was thrown inside it to end the decision. */
    void pluginReturned();

    /** Raises the finding {@code plugin-failed}, and gives NaN. */
    float pluginFailed(String detail);

    /** Gives NaN for a magnitude that is game code. {@link #finite} then raises {@code needs-game} for it. */
    float leftToGame();

    /** What an effect passes to one run of one of its executions. */
    record PassedIn(List<String> tags, List<Term> terms) {
        public static final PassedIn NOTHING = new PassedIn(List.of(), List.of());

        /** A calculation modifier with its magnitude. It has no side if it modifies a variable. */
        public record Term(@Nullable Side side, Modifier modifier, float magnitude) {}
    }
}
