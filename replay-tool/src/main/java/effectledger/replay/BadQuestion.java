package effectledger.replay;

/** A question that this fight cannot answer, such as one about an actor that it never had. The message is for users. */
public final class BadQuestion extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadQuestion(String message) {
        super(message);
    }
}
