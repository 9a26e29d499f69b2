package effectledger.replay.report;

/** A figure of a hit that a match may leave unknown. The constants are spelled as JSON shows them. */
public enum Figure {
    amount,
    absorbed,
    overkill,
    overheal
}
