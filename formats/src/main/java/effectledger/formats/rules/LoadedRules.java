package effectledger.formats.rules;

import effectledger.formats.source.Problem;
import effectledger.schemas.Rules;
import java.util.List;

/**
 * Rules without errors.
 *
 * @param rules with includes and {@code extends} resolved, and every reference spelled as its name is declared
 * @param warnings what is legal and probably wrong, by file and line
 */
public record LoadedRules(Rules rules, List<Problem> warnings) {}
