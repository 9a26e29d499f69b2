package effectledger.formats.source;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A user's file cannot be used. The message is all that the user needs: one line for each problem, with its fix. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    public BadInput(Place place, String message) {
        this(List.of(new Problem(place, message)));
    }

    /** {@code line} counts from 1; 0 means the file as a whole. */
    public BadInput(String file, long line, String message) {
        this(new Place(file, line), message);
    }

    public BadInput(List<Problem> problems) {
        super(null, null, false, false);
        this.problems = List.copyOf(problems);
    }

    /** At least one, in the order in which to show them. */
    public List<Problem> problems() {
        return problems;
    }

    @Override
    public String getMessage() {
        return problems.stream().map(Problem::toString).collect(joining("\n"));
    }
}
