package effectledger.engine;

/** A command or timer gave more events than its {@link Decider} allows. The state is halfway through it, and unusable. */
public final class TooManyEvents extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooManyEvents(long most) {
        super("it, or a timer due before it, gives more than " + most + " events");
    }
}
