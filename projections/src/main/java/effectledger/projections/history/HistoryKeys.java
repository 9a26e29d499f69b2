package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.store.StoreKey;
import effectledger.plumbing.store.StoreWriter;
import effectledger.projections.history.blocks.Block;
import effectledger.projections.history.blocks.Tail;
import effectledger.projections.history.blocks.TailWindow;
import effectledger.schemas.AbsentMatch;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.FindingParties;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchResult;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import effectledger.schemas.kafka.StoreCodec;

/** History's keys and values. Numbers in keys sort as numbers, so each question is one short range. */
final class HistoryKeys {
    /** match: {@link HistoryHead}. It is written last, and readers trust nothing beyond it or its {@link Tail}. */
    static final StoreKey HEADS = StoreKey.table('h');

    /** match, the block's last seq: {@link Block}. */
    static final StoreKey BLOCKS = StoreKey.table('b');

    /** The two offsets of the {@link TailWindow}, or nothing. */
    static final StoreKey TAILS = StoreKey.table('W');

    /** match, seq, position: a chunk of a {@link Checkpoint}. */
    static final StoreKey CHECKPOINTS = StoreKey.table('k');

    /** match, seq: nothing. Finds a checkpoint without reading it. */
    static final StoreKey CHECKPOINTS_BY_SEQ = StoreKey.table('c');

    /** match, time, seq: nothing. */
    static final StoreKey CHECKPOINTS_BY_TIME = StoreKey.table('d');

    /** match, seq: {@link FindingNotice}. */
    static final StoreKey FINDINGS = StoreKey.table('f');

    /** match, seq: {@link FindingParties}. */
    static final StoreKey PARTIES = StoreKey.table('g');

    /** match, actor: its note, until the match ends. */
    static final StoreKey NOTES = StoreKey.table('n');

    /** match: the last seq that its notes and parties reflect, as eight bytes. */
    static final StoreKey FOLLOWED = StoreKey.table('o');

    /** match, player: {@link Participant}. */
    static final StoreKey PLAYERS = StoreKey.table('m');

    /** match, actor: its player, as text. */
    static final StoreKey PLAYER_OF_ACTOR = StoreKey.table('a');

    /** start time, match: the match, as text. So are the values of the indexes below. */
    static final StoreKey BY_TIME = StoreKey.table('t');

    /** player, start time, match. */
    static final StoreKey BY_PLAYER = StoreKey.table('p');

    /** the rules' hash or version label, start time, match. */
    static final StoreKey BY_RULES = StoreKey.table('r');

    /** player, start time, match: for a match with findings whose suspect they are or, while it is open, may be. */
    static final StoreKey BY_SUSPECT = StoreKey.table('s');

    /** match, player: the player, as text. A refused command names them. */
    static final StoreKey TURNED_AWAY = StoreKey.table('T');

    /** player, match: the match, as text. */
    static final StoreKey BY_TURNED_AWAY = StoreKey.table('U');

    /** match: {@link MatchResult}. */
    static final StoreKey RESULTS = StoreKey.table('q');

    /** match: nothing. It has ended, and its result is yet to be worked out. */
    static final StoreKey OWED = StoreKey.table('w');

    /** the id of the results topic, match: nothing. That topic has the result already, from an earlier store. */
    static final StoreKey PUBLISHED = StoreKey.table('u');

    /** the id of the results topic: nothing. Each ended match is owed, or has its result in that topic. */
    static final StoreKey RECONCILED = StoreKey.table('v');

    /** a word: how far the archive's manifest has been applied. See {@link ManifestPosition}. */
    static final StoreKey MANIFEST = StoreKey.table('y');

    /** the arrival of its oldest event that is not archived, match: nothing. For open matches. */
    static final StoreKey OPEN = StoreKey.table('i');

    /** the arrival of its end, match: nothing. It is not yet wholly archived. */
    static final StoreKey ENDED = StoreKey.table('e');

    /** the arrival of its last event, match: nothing. It is wholly archived. */
    static final StoreKey ARCHIVED = StoreKey.table('j');

    /** match: {@link AbsentMatch}. */
    static final StoreKey ABSENT = StoreKey.table('z');

    /** offset, arrival: an event as it is on the topic, which waits for the start of its match. */
    static final StoreKey PARKED = StoreKey.table('x');

    /** a version's hash: nothing. The manifest has those rules. Only one partition keeps this and the next. */
    static final StoreKey ARCHIVED_RULES = StoreKey.table('l');

    /** a name of rules, in lower case: the hash that the manifest entered last under it, as text. */
    static final StoreKey NEWEST_RULES = StoreKey.table('N');

    static final StoreCodec<AbsentMatch> ABSENCE = new StoreCodec<>(AbsentMatch.class);
    static final StoreCodec<MatchResult> RESULT = new StoreCodec<>(MatchResult.class);
    static final StoreCodec<HistoryHead> HEAD = new StoreCodec<>(HistoryHead.class);
    static final StoreCodec<Checkpoint> CHECKPOINT = new StoreCodec<>(Checkpoint.class);
    static final StoreCodec<FindingNotice> FINDING = new StoreCodec<>(FindingNotice.class);
    static final StoreCodec<FindingParties> FINDING_PARTIES = new StoreCodec<>(FindingParties.class);
    static final StoreCodec<Participant> PARTICIPANT = new StoreCodec<>(Participant.class);

    private HistoryKeys() {}

    /** A match's place in an index by start time. */
    static StoreKey entry(StoreKey index, MatchSummary match) {
        return index.and(match.getStartedAt()).and(match.getMatch());
    }

    static void enter(StoreWriter store, StoreKey index, MatchSummary match) {
        store.put(entry(index, match), match.getMatch().getBytes(UTF_8));
    }
}
