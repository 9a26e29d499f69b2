package effectledger.engine.plugin;

import effectledger.schemas.Op;
import effectledger.schemas.Side;

/** What an execution plug-in asks for, in order. Valid for one call. */
public interface Outputs {
    /** Names a number on the way, for the explanation of a hit. Returns it. */
    float step(String name, float value);

    /** Writes to an attribute. The magnitude is then scaled for stacks. */
    void write(Side to, String attribute, Op op, float magnitude);

    /** Queues an effect as a follow-up. */
    void queue(Side to, String effect);
}
