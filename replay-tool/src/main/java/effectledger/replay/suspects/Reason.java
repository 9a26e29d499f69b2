package effectledger.replay.suspects;

import java.util.List;
import java.util.function.Supplier;

/**
 * One way in which a player stands out. Most are never shown, so their words wait until they are asked for.
 *
 * @param family the tests among which its own is one
 * @param surprise the test's p-value, as a negative power of ten
 */
record Reason(Family family, Force force, double surprise, Supplier<String> words, Supplier<List<String>> matches) {
    private static final double MOST_SURPRISE = 99;
    private static final double WORTH_TELLING = 3;

    /** What a reason can do to a player. */
    enum Force {
        FLAGS,
        /** There is too little of it to be sure, or it is in nobody's known favour. */
        RANKS,
        /** It ranks too. */
        MAY_BE_SKILL,
        /** It has an innocent explanation, or could not be tested. A reviewer should still know of it. */
        INFORMS
    }

    static double surpriseOf(double chance) {
        return Math.min(MOST_SURPRISE, Math.max(0, -Math.log10(chance)));
    }

    /** 1 or more flags. What may not flag stays below that, and keeps its order there. Ask after the last test. */
    double score() {
        double share = surprise / family.bar();
        double belowOne = share / (share + 1);
        return switch (force) {
            case FLAGS -> share;
            case RANKS, MAY_BE_SKILL -> Math.min(share, 0.6 + 0.3 * belowOne);
            case INFORMS -> 0.2 * belowOne;
        };
    }

    /** A reason that does not flag must not read as an accusation. */
    String inWords() {
        boolean beyondChance = surprise >= family.bar();
        String caution =
                switch (force) {
                    case FLAGS -> beyondChance ? "" : " That may be chance.";
                    case RANKS -> beyondChance ? " That is too little to go on." : " That may be chance.";
                    case MAY_BE_SKILL -> " That may be skill.";
                    case INFORMS -> "";
                };
        return words.get() + caution;
    }

    boolean isWorthTelling() {
        return force == Force.INFORMS || surprise >= WORTH_TELLING;
    }
}
