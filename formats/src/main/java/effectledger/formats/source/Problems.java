package effectledger.formats.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers errors and warnings, each once, so that one run shows them all: up to a thousand of each. */
public final class Problems {
    private static final int MOST = 1000;
    private static final int MOST_WITH_REPEATS = 100_000;
    private static final Comparator<Problem> BY_PLACE = Comparator.comparing(
            Problem::place, Comparator.comparing(Place::file).thenComparingLong(Place::line));

    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();
    private int reported;

    public void error(Place place, String message) {
        error(new Problem(place, message));
    }

    /** Records an error, or throws {@link BadInput} with those so far if there are too many to go on. */
    public void error(Problem problem) {
        if (errors.size() == MOST || ++reported > MOST_WITH_REPEATS) {
            List<Problem> shown = new ArrayList<>(sorted(errors));
            shown.add(new Problem(problem.place(), "checking stopped here. Fix the errors above and check again."));
            throw new BadInput(shown);
        }
        errors.add(problem);
    }

    public void warn(Place place, String message) {
        warn(new Problem(place, message));
    }

    public void warn(Problem problem) {
        if (warnings.size() < MOST) {
            warnings.add(problem);
        }
    }

    /** Throws one {@link BadInput} with all the errors, by file and line, if there are any. */
    public void throwIfErrors() {
        if (!errors.isEmpty()) {
            throw new BadInput(sorted(errors));
        }
    }

    /** By file and line. */
    public List<Problem> warnings() {
        return sorted(warnings);
    }

    private static List<Problem> sorted(Set<Problem> problems) {
        return problems.stream().sorted(BY_PLACE).toList();
    }
}
