package effectledger.engine.rules;

import effectledger.schemas.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an effect passes to one run of one of its executions. */
public record PassedIn(List<String> tags, List<Term> terms) {
    public static final PassedIn NOTHING = new PassedIn(List.of(), List.of());

    /** A calculation modifier with its magnitude. It has no side if it modifies a variable. */
    public record Term(@Nullable Side side, Modifier modifier, float magnitude) {}
}
