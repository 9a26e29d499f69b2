package effectledger.engine.rehearsal;

/** The least and the most that a number could be. */
public record Range(double least, double most) {
    public static final Range ZERO = of(0);

    public static Range of(double value) {
        return new Range(value, value);
    }

    public Range plus(Range other) {
        return new Range(least + other.least, most + other.most);
    }

    public Range negated() {
        return new Range(-most, -least);
    }

    /** With what lies below zero taken as zero. */
    public Range positivePart() {
        return new Range(Math.max(0, least), Math.max(0, most));
    }

    public double nearestTo(double value) {
        return Math.max(least, Math.min(value, most));
    }

    public boolean allows(double value) {
        return Closeness.agree(nearestTo(value), value);
    }
}
