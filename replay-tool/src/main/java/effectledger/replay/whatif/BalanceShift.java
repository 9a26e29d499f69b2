package effectledger.replay.whatif;

import effectledger.replay.balance.Balance;

/** The sums of the two runs: as it was, and with the change. */
public record BalanceShift(Balance before, Balance after) {
    static final BalanceShift NONE = new BalanceShift(Balance.EMPTY, Balance.EMPTY);

    BalanceShift plus(BalanceShift other) {
        return new BalanceShift(before.plus(other.before), after.plus(other.after));
    }
}
