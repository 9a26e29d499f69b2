package effectledger.formats.rules;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers errors and warnings, each once, so that one run of {@code check} shows them all. */
final class Problems {
    private static final int MOST = 1000;
    private static final Comparator<Problem> BY_PLACE = Comparator.comparing(
            Problem::place, Comparator.comparing(Place::file).thenComparingLong(Place::line));

    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();
    private boolean incomplete;

    void error(Problem problem) {
        if (errors.size() == MOST) {
            List<Problem> shown = new ArrayList<>(sorted(errors));
            shown.add(new Problem(problem.place(), "checking stopped here, after " + MOST + " errors."));
            throw new BadInput(shown);
        }
        errors.add(problem);
    }

    /** An included file could not be read, so the names that it declares are unknown. */
    void lostFile(BadInput cause) {
        incomplete = true;
        cause.problems().forEach(this::error);
    }

    void warn(Problem problem) {
        if (warnings.size() < MOST) {
            warnings.add(problem);
        }
    }

    void throwIfIncomplete() {
        if (incomplete) {
            throwIfErrors();
        }
    }

    void throwIfErrors() {
        if (!errors.isEmpty()) {
            throw new BadInput(sorted(errors));
        }
    }

    List<Problem> warnings() {
        return sorted(warnings);
    }

    private static List<Problem> sorted(Set<Problem> problems) {
        return problems.stream().sorted(BY_PLACE).toList();
    }
}
