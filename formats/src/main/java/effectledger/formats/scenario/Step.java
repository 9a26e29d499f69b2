package effectledger.formats.scenario;

import effectledger.formats.source.Place;
import effectledger.schemas.Command;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command, and what must hold once it is handled.
 *
 * @param number counted from 1
 * @param refused the reason for which it must be refused; null if it must not be
 */
public record Step(
        int number, Place place, Command command, @Nullable String refused, List<Expectation> expectations) {}
