package effectledger.embedded;

import org.jspecify.annotations.Nullable;

/** The broker or the registry could not start. The message is one line for the user: what is wrong, and the fix. */
public final class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    StartupException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
