package effectledger.processor.store;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Chain;
import effectledger.engine.Commands;
import effectledger.engine.MatchState;
import effectledger.engine.Rulebook;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventBlock;
import effectledger.schemas.kafka.StoreCodec;
import effectledger.testkit.Played;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;

class TailPageTest {
    private static final StoreCodec<Event> CODEC = new StoreCodec<>(Event.class);
    private static final byte CONFLUENT = 0;
    private static final byte FOREIGN = 3;

    private final List<Event> events = played();

    @Test
    void atTheFirstLevelAPageIsTheBlockThatTheReleaseReads() {
        List<ByteBuffer> values = events.stream()
                .map(event -> ByteBuffer.wrap(framed(CONFLUENT, event)))
                .toList();
        byte[] stored = stored(FeatureLevel.of(1), CONFLUENT);

        assertThat(new StoreCodec<>(EventBlock.class).decode(stored).getEvents())
                .isEqualTo(values);
        assertThat(read(stored)).isEqualTo(events);
    }

    @Test
    void laterItHoldsNoHashesAndFoldingGivesThemBack() {
        List<Event> read = read(stored(FeatureLevel.LATEST, CONFLUENT));
        assertThat(read).extracting(Event::getHash).containsOnly(Chain.ORIGIN);

        MatchState state = new MatchState();
        read.forEach(event -> state.fold(TailPage.relinked(event, state)));

        assertThat(read).isEqualTo(events);
    }

    @Test
    void valuesInAnotherFramingStayAsTheyAre() {
        assertThat(read(stored(FeatureLevel.LATEST, FOREIGN))).isEqualTo(events);
    }

    private byte[] stored(FeatureLevel level, byte magic) {
        TailPage page = new TailPage(level);
        events.forEach(event -> page.add(event, framed(magic, event)));
        return page.stored();
    }

    private static byte[] framed(byte magic, Event event) {
        byte[] record = CODEC.encode(event);
        return ByteBuffer.allocate(1 + record.length).put(magic).put(record).array();
    }

    private static List<Event> read(byte[] stored) {
        return TailPage.eventsIn(stored).stream()
                .map(value -> CODEC.decode(Utils.toArray(value, 1, value.remaining() - 1)))
                .toList();
    }

    private static List<Event> played() {
        Command start = command(1, CommandType.start);
        start.setAuthority(Authority.game);
        Command spawn = command(2, CommandType.spawn);
        spawn.setActor("orc");
        spawn.setPlayer("ann");
        spawn.setSalt("0123456789abcdef0123456789abcdef");
        return Played.of(Rulebook.EMPTY, List.of(start, spawn, command(3, CommandType.end)))
                .events();
    }

    private static Command command(long seq, CommandType type) {
        Command command = Commands.of("match", type);
        command.setSeq(seq);
        command.setTMicros(0L);
        return command;
    }
}
