package effectledger.embedded;

/** A request that the registry turns down, with the {@code error_code} that Confluent's clients look for. */
final class RegistryError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int code;

    private RegistryError(int code, String message) {
        super(message);
        this.code = code;
    }

    static RegistryError noRoute() {
        return new RegistryError(404, "The embedded registry has no such route.");
    }

    static RegistryError noSubject(String subject) {
        return new RegistryError(40401, "Subject '" + subject + "' not found.");
    }

    static RegistryError noVersion(String version) {
        return new RegistryError(40402, "Version " + version + " not found.");
    }

    static RegistryError noSchema() {
        return new RegistryError(40403, "Schema not found.");
    }

    static RegistryError incompatible(String subject, String why) {
        return new RegistryError(409, "The schema is not fully compatible with those of '" + subject + "': " + why);
    }

    static RegistryError invalidSchema(String why) {
        return new RegistryError(42201, "Invalid schema: " + why);
    }

    static RegistryError notStored(String why) {
        return new RegistryError(50001, "The schema could not be stored: " + why);
    }

    int code() {
        return code;
    }

    /** A long code is its HTTP status and two more digits. */
    int status() {
        return code < 1000 ? code : code / 100;
    }
}
