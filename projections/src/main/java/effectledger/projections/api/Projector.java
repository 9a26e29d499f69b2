package effectledger.projections.api;

import effectledger.schemas.Event;

/**
 * One projection's work on one match, on one thread. It may be dropped after any commit, so what must last longer has to
 * come from the match's state. Times are milliseconds since 1970.
 */
public interface Projector {
    /** Takes each event in order, once its whole command is folded. {@code arrivedAt} is when that reached Kafka. */
    default void event(Event event, long arrivedAt) {}

    /**
     * Publishes what is owed, before a commit in which the match was heard from. A rebuild calls it once for each match.
     *
     * @param at now or, where a rebuild has reached the match's end, when that arrived
     */
    default void commit(long at) {}

    /** In place of {@link #commit}, while {@code attributes.interval} runs. It may leave what {@link #owe} would bring back. */
    default void commitWhatCannotWait(long at) {
        commit(at);
    }

    /** Takes an event, just after it is folded, that an earlier task may have left for a later commit. */
    default void owe(Event event) {}

    /** Publishes what would pile up. A rebuild calls it after each command, since its one commit may be far off. */
    default void publishEarly() {}
}
