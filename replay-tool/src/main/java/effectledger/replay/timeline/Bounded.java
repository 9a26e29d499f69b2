package effectledger.replay.timeline;

import java.util.List;

/** @param truncated whether some were left out */
record Bounded<T>(List<T> items, boolean truncated) {}
