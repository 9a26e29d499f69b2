package effectledger.replay.tables;

import static effectledger.replay.tables.Column.amount;
import static effectledger.replay.tables.Column.flag;
import static effectledger.replay.tables.Column.label;
import static effectledger.replay.tables.Column.pairs;
import static effectledger.replay.tables.Column.real;
import static effectledger.replay.tables.Column.seconds;
import static effectledger.replay.tables.Column.text;
import static effectledger.replay.tables.Column.texts;
import static effectledger.replay.tables.Column.whole;
import static effectledger.replay.tables.Table.Growth.APPENDED;
import static effectledger.replay.tables.Table.Growth.REPLACED;

import effectledger.engine.Chain;
import effectledger.engine.Conventions;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.tables.Row.CallerValue;
import effectledger.replay.tables.Row.Change;
import effectledger.replay.tables.Row.Entry;
import effectledger.replay.tables.Row.Hit;
import effectledger.replay.tables.Row.Interval;
import effectledger.replay.tables.Row.Life;
import effectledger.replay.tables.Row.Match;
import effectledger.replay.tables.Row.Result;
import effectledger.replay.tables.Row.Roll;
import effectledger.replay.tables.Row.Sent;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every table and column. Users' queries depend on these names, and a test holds the manual to them. */
final class Tables {
    private static final Column<Entry> SEQ = whole("seq", row -> row.event().getSeq());
    private static final Column<Entry> T = seconds("t", row -> row.event().getTMicros());
    private static final Column<Entry> COMMAND_SEQ =
            whole("command_seq", row -> row.event().getCommandSeq());
    private static final Column<Entry> COMMAND = label(
            "command",
            row -> row.event().getCommand() == null
                    ? null
                    : row.event().getCommand().getType());
    private static final Column<Entry> ACTOR = text("actor", row -> row.event().getActor());
    private static final Column<Entry> PLAYER =
            text("player", row -> row.actor().player());
    private static final Column<Entry> ARCHETYPE =
            text("archetype", row -> row.actor().archetype());
    private static final Column<Entry> SOURCE =
            text("source", row -> row.event().getSource());
    private static final Column<Entry> SOURCE_PLAYER =
            text("source_player", row -> row.source().player());
    private static final Column<Entry> SOURCE_ARCHETYPE =
            text("source_archetype", row -> row.source().archetype());
    private static final Column<Entry> EFFECT =
            text("effect", row -> row.event().getEffect());
    private static final Column<Entry> ABILITY =
            text("ability", row -> row.event().getAbility());
    private static final Column<Entry> ATTRIBUTE =
            text("attribute", row -> row.event().getAttribute());
    private static final Column<Entry> KIND = text("kind", row -> row.event().getKind());
    private static final Column<Entry> DETAIL =
            text("detail", row -> row.event().getDetail());
    private static final Column<Entry> EXPECTED =
            real("expected", row -> row.event().getExpected());
    private static final Column<Entry> CLAIMED =
            real("claimed", row -> row.event().getClaimed());
    private static final Column<Entry> META = pairs("meta", Entry::meta);

    static final Table<Match> MATCHES = new Table<>(
            "matches",
            REPLACED,
            List.of(
                    text("rules", row -> RequiredFields.field(row.first(), Event::getTerms)
                            .getRulesName()),
                    text("rules_hash", row -> RequiredFields.field(row.first(), Event::getTerms)
                            .getRulesHash()),
                    flag("ended", row -> row.last().getType() == EventType.MatchEnded),
                    seconds("duration", row -> row.last().getTMicros()),
                    whole("last_seq", row -> row.last().getSeq()),
                    text("last_hash", row -> Chain.hex(row.last().getHash())),
                    whole("actors", Match::actors),
                    whole("deaths", Match::deaths),
                    whole("findings", Match::findings),
                    pairs("meta", row -> RequiredFields.command(row.first()).getMeta())));

    static final Table<Life> ACTORS = new Table<>(
            "actors",
            REPLACED,
            List.of(
                    text("actor", Life::actor),
                    text("name", row -> Conventions.displayName(row.actor(), row.meta())),
                    text("player", row -> row.who().player()),
                    text("archetype", row -> row.who().archetype()),
                    whole("spawn_seq", Life::spawnSeq),
                    seconds("spawn_t", Life::fromMicros),
                    seconds("despawn_t", Life::toMicros),
                    pairs("meta", Life::meta)));

    static final Table<Entry> EVENTS = new Table<>(
            "events",
            APPENDED,
            List.of(
                    SEQ,
                    T,
                    label("type", row -> row.event().getType()),
                    COMMAND_SEQ,
                    COMMAND,
                    whole("cause", row -> row.event().getCause()),
                    ACTOR,
                    PLAYER,
                    ARCHETYPE,
                    SOURCE,
                    SOURCE_PLAYER,
                    EFFECT,
                    whole("instance", row -> row.event().getInstance()),
                    ABILITY,
                    ATTRIBUTE,
                    text("reason", row -> row.event().getReason()),
                    KIND,
                    EXPECTED,
                    CLAIMED,
                    DETAIL,
                    text("signal", row -> row.event().getSignal()),
                    label("cue", row -> row.event().getCue()),
                    text("hash", row -> Chain.hex(row.event().getHash())),
                    META));

    static final Table<Change> ATTRIBUTE_CHANGES = new Table<>(
            "attribute_changes",
            APPENDED,
            List.of(
                    SEQ.within(Change::entry),
                    T.within(Change::entry),
                    ACTOR.within(Change::entry),
                    PLAYER.within(Change::entry),
                    ARCHETYPE.within(Change::entry),
                    text("attribute", row -> row.value().getAttribute()),
                    amount("base", row -> row.value().getBase()),
                    amount("current", row -> row.value().getCurrent()),
                    SOURCE.within(Change::entry),
                    EFFECT.within(Change::entry),
                    META.within(Change::entry)));

    static final Table<Hit> HITS = new Table<>(
            "hits",
            APPENDED,
            List.of(
                    SEQ.within(Hit::entry),
                    T.within(Hit::entry),
                    text("kind", row -> row.impact().kind()),
                    SOURCE.within(Hit::entry),
                    SOURCE_PLAYER.within(Hit::entry),
                    SOURCE_ARCHETYPE.within(Hit::entry),
                    text("target", row -> row.entry().event().getActor()),
                    text("target_player", row -> row.entry().actor().player()),
                    text("target_archetype", row -> row.entry().actor().archetype()),
                    EFFECT.within(Hit::entry),
                    ABILITY.within(Hit::entry),
                    text("attribute", row -> row.impact().write().getAttribute()),
                    amount("amount", row -> row.impact().amount()),
                    amount("effective", row -> row.impact().effective()),
                    amount("absorbed", Hit::absorbed),
                    amount("overkill", Hit::overkill),
                    amount("overheal", Hit::overheal),
                    META.within(Hit::entry)));

    static final Table<Entry> DEATHS = new Table<>(
            "deaths",
            APPENDED,
            List.of(SEQ, T, ACTOR, PLAYER, ARCHETYPE, SOURCE, SOURCE_PLAYER, SOURCE_ARCHETYPE, EFFECT, META));

    static final Table<Entry> ACTIVATIONS = new Table<>(
            "activations",
            APPENDED,
            List.of(
                    SEQ,
                    T,
                    ACTOR,
                    PLAYER,
                    ARCHETYPE,
                    ABILITY,
                    texts("targets", row -> RequiredFields.command(row.event()).getTargets()),
                    text("refused", row -> row.event().getReason()),
                    META));

    static final Table<Interval> EFFECT_INTERVALS = new Table<>(
            "effect_intervals",
            REPLACED,
            List.of(
                    whole("instance", row -> row.span().instance()),
                    text("effect", row -> row.span().effect()),
                    text("actor", row -> row.span().actor()),
                    text("player", row -> row.actor().player()),
                    text("archetype", row -> row.actor().archetype()),
                    text("source", row -> row.span().source()),
                    text("source_player", row -> row.source().player()),
                    whole("from_seq", row -> row.span().fromSeq()),
                    seconds("from_t", row -> row.span().fromMicros()),
                    seconds("to_t", Interval::toMicros),
                    seconds("duration", row -> row.toMicros() - row.span().fromMicros()),
                    whole("stacks", row -> row.span().stacks()),
                    flag("inhibited", row -> row.span().inhibited()),
                    label("ended_by", Interval::ending),
                    pairs("meta", row -> row.span().spec().getMeta())));

    static final Table<Row.Finding> FINDINGS = new Table<>(
            "findings",
            APPENDED,
            extended(
                    List.of(
                            SEQ,
                            T,
                            KIND,
                            ACTOR,
                            PLAYER,
                            ARCHETYPE,
                            SOURCE,
                            SOURCE_PLAYER,
                            EFFECT,
                            ABILITY,
                            ATTRIBUTE,
                            EXPECTED,
                            CLAIMED,
                            DETAIL,
                            META),
                    Row.Finding::entry,
                    List.of(
                            text("suspect", row -> row.notice().getSuspect()),
                            text("suspect_player", row -> row.notice().getSuspectPlayer()),
                            flag("favours", row -> row.notice().getFavours()))));

    private static final List<Column<Sent>> SENT = List.of(
            SEQ.within(Sent::entry),
            T.within(Sent::entry),
            COMMAND_SEQ.within(Sent::entry),
            COMMAND.within(Sent::entry),
            text("source", Sent::source),
            text("source_player", row -> row.sourceWho().player()),
            text("source_archetype", row -> row.sourceWho().archetype()),
            text("target", Sent::target),
            text("target_player", row -> row.targetWho().player()),
            EFFECT.within(Sent::entry),
            ABILITY.within(Sent::entry),
            text(
                    "refused",
                    row -> row.entry().event().getType() == EventType.Refused
                            ? row.entry().event().getReason()
                            : null),
            META.within(Sent::entry));

    static final Table<CallerValue> SET_BY_CALLER = new Table<>(
            "set_by_caller",
            APPENDED,
            extended(
                    SENT,
                    CallerValue::sent,
                    List.of(text("key", CallerValue::key), amount("value", CallerValue::value))));

    static final Table<Roll> ROLLS = new Table<>(
            "rolls",
            APPENDED,
            extended(SENT, Roll::sent, List.of(whole("ordinal", Roll::ordinal), real("value", Roll::value))));

    static final Table<Result> RESULTS = new Table<>(
            "results",
            APPENDED,
            List.of(
                    text("player", row -> row.player().getPlayer()),
                    text("actor", row -> row.player().getActor()),
                    text("name", row -> row.player().getName()),
                    text("team", row -> row.player().getTeam()),
                    text("archetype", row -> row.player().getArchetype()),
                    whole("kills", row -> row.player().getKills()),
                    whole("player_kills", row -> row.player().getPlayerKills()),
                    whole("deaths", row -> row.player().getDeaths()),
                    real("damage", row -> row.player().getDamage()),
                    real("healing", row -> row.player().getHealing()),
                    whole("findings", row -> row.player().getFindings()),
                    whole("favouring", row -> row.player().getFavouring()),
                    seconds("duration", row -> row.match().getTMicros()),
                    pairs("meta", row -> row.match().getMeta()),
                    pairs("end_meta", row -> row.match().getEndMeta())));

    static final List<Table<?>> ALL = List.of(
            MATCHES,
            ACTORS,
            EVENTS,
            ATTRIBUTE_CHANGES,
            HITS,
            DEATHS,
            ACTIVATIONS,
            EFFECT_INTERVALS,
            FINDINGS,
            SET_BY_CALLER,
            ROLLS,
            RESULTS);

    private Tables() {}

    /** The columns of a part of the row, and then the row's own. */
    private static <P, R> List<Column<R>> extended(List<Column<P>> ofPart, Function<R, P> part, List<Column<R>> own) {
        return Stream.concat(ofPart.stream().map(column -> column.within(part)), own.stream())
                .toList();
    }
}
