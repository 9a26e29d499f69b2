package effectledger.engine.state;

/** What is equal only to itself, and can be hashed without asking the JVM for an identity hash. */
public interface Serial {
    /** It need be no part of the state, so nothing may be ordered by it. */
    int serial();
}
