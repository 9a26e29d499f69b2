package effectledger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The expected bytes are written out from the manual's description, not taken from the encoder. */
class ChainTest {
    @Test
    void aRecordIsItsFieldsThatAreNotAtTheirDefaultsWithMapsByKey() {
        Command command = Commands.of("m", CommandType.end);
        command.setTMicros(0L);
        Map<String, String> meta = new LinkedHashMap<>();
        meta.put("😀", "c");
        meta.put("\uFFFD", "b");
        meta.put("z", "a");
        command.setMeta(meta);
        assertThat(HexFormat.of().formatHex(Canonical.encode(command)))
                .isEqualTo("02" + "026d" // 1, match: "m"
                        + "06" + "00" // 3, tMicros: 0, which is not null
                        + "08" + "06656e64" // 4, type: "end"
                        + "0a" + "06" + "027a0261" + "06efbfbd0262" + "08f09f98800263" // 5, meta: 3 entries
                        + "00");
    }

    @Test
    void anEventsHashCoversTheOneBeforeAndAllItsOtherFields() throws Exception {
        Event event = Event.newBuilder()
                .setMatch("m")
                .setSeq(1)
                .setTMicros(2)
                .setType(EventType.Signal)
                .setHash(Chain.ORIGIN)
                .setCommandSeq(3)
                .setLastOfCommand(true)
                .setExpected(1.0)
                .build();
        String encoding =
                "02026d" + "0402" + "0604" + "080c5369676e616c" + "0c06" + "0e01" + "24000000000000f03f" + "00";
        byte[] expected =
                MessageDigest.getInstance("SHA-256").digest(HexFormat.of().parseHex("00".repeat(32) + encoding));
        assertThat(Chain.link(Chain.ORIGIN, event).bytes()).isEqualTo(expected);
    }
}
