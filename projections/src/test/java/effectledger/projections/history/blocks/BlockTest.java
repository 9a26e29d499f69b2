package effectledger.projections.history.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Chain;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.projections.history.blocks.Block.Hashes;
import effectledger.schemas.Event;
import effectledger.schemas.EventBlock;
import effectledger.schemas.Hash;
import effectledger.schemas.kafka.StoreCodec;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockTest {
    private static final StoreCodec<Event> CODEC = new StoreCodec<>(Event.class);
    private static final byte CONFLUENT = 0;
    private static final byte OTHER_FRAMING = 3;

    private final List<Event> events = Played.of(
                    RulesReader.read(Checkout.ARENA.resolve("rules.yaml")).rules(),
                    CommandReader.readAll(Checkout.ARENA.resolve("duel.jsonl"), null))
            .events();

    @Test
    void eachFormGivesTheEventsBackFromAnySeq() {
        Block block = block(CONFLUENT);

        for (Block form :
                List.of(block, Block.read(events.size(), block.packed()), Block.read(events.size(), block.plain()))) {
            for (int from = 1; from <= events.size(); from++) {
                assertThat(read(form, from, Hashes.ALL)).isEqualTo(events.subList(from - 1, events.size()));
            }
            assertThat(read(form, 1, Hashes.LAST)).last().isEqualTo(events.get(events.size() - 1));
        }
    }

    @Test
    void thePlainFormIsTheReleases() {
        assertThat(new StoreCodec<>(EventBlock.class)
                        .decode(block(CONFLUENT).plain())
                        .getEvents())
                .isEqualTo(events.stream()
                        .map(event -> ByteBuffer.wrap(framed(CONFLUENT, event)))
                        .toList());
    }

    @Test
    void packingLeavesHashesOutUnlessTheFramingIsUnknown() {
        Block whole = Block.read(events.size(), block(OTHER_FRAMING).packed());

        assertThat(read(whole, 1, Hashes.LAST)).isEqualTo(events);
        assertThat(whole.packed().length - block(CONFLUENT).packed().length).isGreaterThan(25 * (events.size() - 2));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7})
    void aBrokenChainComesBackAsBroken(int at) {
        events.get(at).setTMicros(123);
        events.get(at + 3).setHash(Chain.ORIGIN);

        assertThat(read(Block.read(events.size(), block(CONFLUENT).packed()), 1, Hashes.ALL))
                .isEqualTo(events);
    }

    private Block block(byte framing) {
        Block block = Block.after(0);
        Hash previous = Chain.ORIGIN;
        for (Event event : events) {
            block = block.with(previous, event, framed(framing, event));
            previous = event.getHash();
        }
        return block;
    }

    private static byte[] framed(byte framing, Event event) {
        byte[] encoded = CODEC.encode(event);
        return ByteBuffer.allocate(1 + encoded.length).put(framing).put(encoded).array();
    }

    private static List<Event> read(Block block, long fromSeq, Hashes hashes) {
        List<Event> read = new ArrayList<>();
        block.events(fromSeq, hashes, value -> CODEC.decode(Arrays.copyOfRange(value, 1, value.length)))
                .forEachRemaining(read::add);
        return read;
    }
}
