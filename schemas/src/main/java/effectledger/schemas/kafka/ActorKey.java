package effectledger.schemas.kafka;

/** The key of {@code ledger.attributes}: {@code match/actor}, with {@code %} and {@code /} in each percent-encoded. */
public record ActorKey(String match, String actor) {
    /**
     * Reads what {@link #encode()} wrote.
     *
     * @throws IllegalArgumentException unless the key has exactly one {@code /}
     */
    public static ActorKey parse(String key) {
        int slash = key.indexOf('/');
        if (slash < 0 || slash != key.lastIndexOf('/')) {
            throw new IllegalArgumentException("The key \"" + key + "\" is not of the form match/actor.");
        }
        return new ActorKey(unescape(key.substring(0, slash)), unescape(key.substring(slash + 1)));
    }

    public String encode() {
        return escape(match) + '/' + escape(actor);
    }

    private static String escape(String id) {
        return id.replace("%", "%25").replace("/", "%2F");
    }

    private static String unescape(String id) {
        return id.replace("%2F", "/").replace("%25", "%");
    }
}
