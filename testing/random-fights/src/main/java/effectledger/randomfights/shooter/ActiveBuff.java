package effectledger.randomfights.shooter;

/** A buff on a fighter. Times are the game's seconds, and infinite for never. */
final class ActiveBuff {
    final Buff buff;
    final Fighter owner;
    final String handle;

    Fighter source;
    int stacks = 1;
    double endsAt;
    double ticksAt;
    boolean paused;

    ActiveBuff(Buff buff, Fighter owner, Fighter source, String handle, double now) {
        this.buff = buff;
        this.owner = owner;
        this.source = source;
        this.handle = handle;
        endsAt = now + buff.seconds();
        ticksAt = buff.periodSeconds() > 0 ? now + buff.periodSeconds() : Double.POSITIVE_INFINITY;
    }

    /** A sum of periods can land a hair past the end that it should meet. */
    boolean ticksNext() {
        return ticksAt <= endsAt + 1e-7;
    }

    double dueAt() {
        return Math.min(ticksAt, endsAt);
    }
}
