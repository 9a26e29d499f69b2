package effectledger.server.tls;

import java.io.IOException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Why no TLS connection came about. */
public enum HandshakeFailure {
    EXPIRED("its certificate has expired, or is not valid yet"),
    UNTRUSTED("its certificate is not from a CA that is trusted here"),
    WRONG_NAME("its certificate is for another host name"),
    PLAIN_HTTP("it speaks plain HTTP, not TLS");

    private final String words;

    HandshakeFailure(String words) {
        this.words = words;
    }

    /** Empty for any other failure. */
    public static Optional<HandshakeFailure> of(IOException failure) {
        if (!(failure instanceof SSLException)) {
            return Optional.empty();
        } else if (has(failure, CertificateExpiredException.class)
                || has(failure, CertificateNotYetValidException.class)) {
            return Optional.of(EXPIRED);
        } else if (has(failure, CertPathBuilderException.class) || has(failure, CertPathValidatorException.class)) {
            return Optional.of(UNTRUSTED);
        }
        // The JDK has no types for these two.
        String message = String.valueOf(failure.getMessage());
        if (has(failure, CertificateException.class) && message.matches(".*No (subject alternative|name matching).*")) {
            return Optional.of(WRONG_NAME);
        }
        return message.matches("(?i).*unrecognized SSL message.*") ? Optional.of(PLAIN_HTTP) : Optional.empty();
    }

    /** A clause about the server. */
    public String words() {
        return words;
    }

    private static boolean has(Throwable failure, Class<? extends Throwable> cause) {
        return ExceptionUtils.indexOfType(failure, cause) >= 0;
    }
}
