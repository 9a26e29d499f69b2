package effectledger.cli.stack;

import java.util.Locale;

/** A job that an instance can take. */
enum Role {
    PROCESSOR,
    HISTORY,
    HTTP;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
