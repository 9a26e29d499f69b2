package effectledger.cli.command;

import effectledger.formats.source.Problem;
import java.util.List;

/** An error or a warning as JSON shows it. A {@code line} of 0 means the file as a whole. */
record Located(String file, long line, String message) {
    static List<Located> all(List<Problem> problems) {
        return problems.stream()
                .map(problem ->
                        new Located(problem.place().file(), problem.place().line(), problem.message()))
                .toList();
    }
}
