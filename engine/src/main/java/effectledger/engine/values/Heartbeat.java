package effectledger.engine.values;

/** Lets a caller look in on a long decision, and end it by throwing. It decides nothing. */
public final class Heartbeat {
    private static final int STEPS_PER_BEAT = 64;

    private Runnable listener = () -> {};
    private int steps;
    private boolean stopped;

    public void listen(Runnable listener) {
        this.listener = listener;
    }

    /** For a part of a decision that has a heartbeat of its own. */
    public void passTo(Heartbeat whole) {
        listen(whole::beat);
    }

    /** For each piece of work that rules and state can multiply: an event, an input of a formula, a value reached. */
    public void step() {
        if (++steps == STEPS_PER_BEAT) {
            beat();
        }
    }

    /** Whether the listener has thrown. */
    public boolean stopped() {
        return stopped;
    }

    void beat() {
        steps = 0;
        stopped = true;
        listener.run();
        stopped = false;
    }
}
