package effectledger.cli;

import effectledger.archive.objects.DamagedArchive;
import effectledger.cli.terminal.Failure;
import effectledger.engine.InvalidRules;
import effectledger.formats.source.BadInput;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.replay.BadQuestion;
import effectledger.replay.DamagedFight;
import effectledger.replay.tables.TableError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Decides whose fault an exception is, and so what the user is told. */
final class FailureMessages {
    private static final List<Class<? extends RuntimeException>> USERS_FAULTS = List.of(
            BadInput.class,
            BadQuestion.class,
            BadSetup.class,
            DamagedFight.class,
            InvalidPathException.class,
            InvalidRules.class,
            TableError.class);

    private FailureMessages() {}

    static Failure of(Throwable thrown) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof Failure failure) {
            return failure;
        }
        if (USERS_FAULTS.stream().anyMatch(fault -> fault.isInstance(thrown))) {
            return Failure.badInput(message);
        }
        if (thrown instanceof DamagedArchive) {
            return Failure.checkFailed(message);
        }
        if (thrown instanceof Unavailable) {
            return Failure.unreachable(message);
        }
        if (thrown instanceof UncheckedIOException unchecked) {
            return of(unchecked.getCause() == null ? new IOException(message) : unchecked.getCause());
        }
        if (thrown instanceof IOException) {
            return Failure.badInput(message + fileFault(thrown) + ".");
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Failure(Failure.INTERNAL, "Out of memory. Allow more, as with JAVA_OPTS=-Xmx4g.");
        }
        return new Failure(
                Failure.INTERNAL, "Internal error: " + thrown + ". Set LEDGER_DEBUG=1 for a trace to report it with.");
    }

    /** These exceptions name only their file. */
    private static String fileFault(Throwable thrown) {
        if (thrown instanceof NoSuchFileException) {
            return ": there is no such file or folder";
        }
        if (thrown instanceof FileAlreadyExistsException) {
            return ": a file of this name is in the way";
        }
        return thrown instanceof AccessDeniedException ? ": permission denied" : "";
    }
}
