package effectledger.formats.source;

/** An error or a warning. It prints as {@code file:line: message}, on one line that is safe for a terminal. */
public record Problem(Place place, String message) {
    @Override
    public String toString() {
        return Wording.printable(place + ": " + message);
    }
}
