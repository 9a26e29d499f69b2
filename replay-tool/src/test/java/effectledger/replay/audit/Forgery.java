package effectledger.replay.audit;

/**
 * One command that the game got wrong.
 *
 * @param attribute whose magnitude was forged; null for a duration or a count
 * @param beneficiary the actor that plainly gains by it; null if that takes a view of the game
 */
record Forgery(HonestFight.Step step, String attribute, String beneficiary) {}
