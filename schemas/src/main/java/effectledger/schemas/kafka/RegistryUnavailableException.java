package effectledger.schemas.kafka;

import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * The schema registry gave no usable answer: it is down, overloaded, misaddressed or refuses the credentials. This says
 * nothing about the record at hand, so wait and try it again. A bad record is a {@code SerializationException}.
 */
public final class RegistryUnavailableException extends RetriableException {
    private static final long serialVersionUID = 1L;

    public RegistryUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
