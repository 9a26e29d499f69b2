package effectledger.benchmarks;

/** The share of their full size at which the parts run. Small ones are for tuning: fixed costs weigh more in them. */
record Scale(double share) {
    int of(int fullSize) {
        return (int) Math.ceil(fullSize * share);
    }
}
