package effectledger.engine.plugin;

import java.util.List;

/**
 * What both kinds of plug-in declare. A plug-in must be a pure function of its {@link Inputs}: one object serves many
 * matches on many threads, and a re-run must give the same bits. If it throws, its result is left out and the match
 * records the finding {@code plugin-failed}.
 */
public interface Calculation {
    /** The name that rules call it by, in any letter case. */
    String name();

    /** A label that changes whenever its results do. Each match records it. */
    String version();

    /** Every attribute that it may read. */
    List<Reading> reads();
}
