package effectledger.processor.store;

import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.ActorState;
import effectledger.schemas.Arrival;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.OpenMatch;
import effectledger.schemas.OrderState;
import effectledger.schemas.kafka.StoreCodec;

/** The processor's keys and values. An ended match leaves only its seal, and for a while its clearings. */
public final class StoreKeys {
    /** match: {@link OpenMatch}. */
    public static final StoreKey OPEN = StoreKey.table('o');

    /** match, actor: {@link ActorState}. */
    public static final StoreKey ACTORS = StoreKey.table('a');

    /** match, id: {@link HeldSpec}. */
    public static final StoreKey SPECS = StoreKey.table('h');

    /** match, actor: what naming a suspect needs to know of it. It stays after a despawn, until the match ends. */
    public static final StoreKey NOTES = StoreKey.table('n');

    /** position: a {@link TailPage}. */
    static final StoreKey TAIL = StoreKey.table('t');

    /** match, seq: an {@link Arrival} that waits behind a gap. */
    public static final StoreKey WAITING = StoreKey.table('w');

    /** match: the {@link OrderState} of an ended match. Without it, a start sent again would fork the ledger. */
    public static final StoreKey SEALS = StoreKey.table('s');

    /** match, time taken, origin: an {@link Arrival} whose start may still be on its way. */
    public static final StoreKey EARLY = StoreKey.table('e');

    /** position: an {@link Arrival} that came while the task was out of time. */
    public static final StoreKey QUEUE = StoreKey.table('q');

    /** One key: the {@link Arrival} whose match was still releasing commands when the task ran out of time. */
    public static final StoreKey PAUSED = StoreKey.table('p');

    /** due time, match, actor: nothing. A tombstone that {@code attributes} is owed. */
    public static final StoreKey CLEARINGS = StoreKey.table('c');

    /** match, actor: the key of its latest clearing, since an actor may leave twice. */
    public static final StoreKey LATEST_CLEARING = StoreKey.table('d');

    /** One key, there while {@code attributes} may lack changes that are in the tail. */
    public static final StoreKey BEHIND = StoreKey.table('b');

    /** One key, there from the start of a rebuild to its end. */
    public static final StoreKey REBUILDING = StoreKey.table('r');

    public static final StoreCodec<OpenMatch> OPEN_MATCH = new StoreCodec<>(OpenMatch.class);
    public static final StoreCodec<ActorState> ACTOR = new StoreCodec<>(ActorState.class);
    public static final StoreCodec<HeldSpec> SPEC = new StoreCodec<>(HeldSpec.class);
    public static final StoreCodec<Arrival> ARRIVAL = new StoreCodec<>(Arrival.class);
    public static final StoreCodec<OrderState> SEAL = new StoreCodec<>(OrderState.class);

    private StoreKeys() {}
}
