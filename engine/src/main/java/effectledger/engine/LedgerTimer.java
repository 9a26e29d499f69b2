package effectledger.engine;

/**
 * In a what-if, the instances of one effect on one actor whose timers the ledger runs, though the game reports its own.
 *
 * @param ticks whether it runs their ticks as well as their expiries
 */
public record LedgerTimer(String actor, String effect, boolean ticks) {}
