package effectledger.replay.suspects;

/**
 * Tests that share one allowance of false alarms, by Bonferroni's correction, which holds however they depend on each
 * other. Findings are one family and legal values another, so that noisy timers do not make loaded dice harder to see.
 */
final class Family {
    private final double falseAlarms;
    private long tests;

    /** @param falseAlarms the most that the chance may be of any of its tests flagging an honest player */
    Family(double falseAlarms) {
        this.falseAlarms = falseAlarms;
    }

    /** Count only those that could flag. Any other would use up some of the allowance for nothing. */
    void count(long moreTests) {
        tests += moreTests;
    }

    /** The surprise that flags. */
    double bar() {
        return Reason.surpriseOf(falseAlarms / Math.max(1, tests));
    }
}
