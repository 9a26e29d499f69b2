package effectledger.engine.plugin;

import effectledger.schemas.Side;

/** All that a plug-in may depend on. Each method is the formula function of the same name. Valid for one call. */
public interface Inputs {
    /** The value of a reading, which must be among the plug-in's {@link Calculation#reads()}. */
    float read(Reading reading);

    /** The spec's level. */
    float level();

    /** The instance's stacks; 1 for an instant effect. */
    int stacks();

    /** Whether the source is the target. */
    boolean isSelf();

    /** The command's value, or 0 with the finding {@code missing-set-by-caller}. */
    float setByCaller(String key);

    /** The command's value, or the fallback. */
    float setByCaller(String key, float fallback);

    /** A curve of the rules at x. */
    float curve(String name, float x);

    /** A test of the source tags or the target tags. */
    boolean hasTag(Side side, String tag);

    /** How many instances on the target have the tag among their own. */
    int countEffects(String tag);

    /** A draw in [0, 1). It fails the plug-in in a lasting modifier. */
    float random();

    /** Whether the effect passes the tag to this execution. */
    default boolean passedIn(String tag) {
        return false;
    }

    /** What the effect's calculation modifiers make of this variable of the execution, from 0. */
    default float variable(String tag) {
        return 0;
    }
}
