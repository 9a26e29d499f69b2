package effectledger.engine.effects;

/** Why an instance lost stacks or ended. */
public enum RemovalReason {
    COMMAND("command"),
    CLEANSE("cleanse"),
    TAGS("tags"),
    EMPTY_POOL("empty-pool"),
    OVERFLOW("overflow"),
    EXPIRY("expiry"),
    SYNC("sync"),
    REPLACED("replaced");

    private final String text;

    RemovalReason(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }
}
