package effectledger.schemas.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Query;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;

class StoreCodecTest {
    private final StoreCodec<Command> codec = new StoreCodec<>(Command.class);
    private final Command command = Command.newBuilder()
            .setMatch("m1")
            .setType(CommandType.apply)
            .setSetByCaller(Map.of("Data.Damage", 5f))
            .build();

    @Test
    void aRecordComesBackAsItWas() {
        assertThat(codec.decode(codec.encode(command))).isEqualTo(command);
    }

    @Test
    void theLayoutOnDiskStaysAsReleased() {
        byte[] stored = HexFormat.of().parseHex("be398143" + "0448500000803f00000040");
        assertThat(new StoreCodec<>(AttributeValue.class).decode(stored)).isEqualTo(new AttributeValue("HP", 1f, 2f));
    }

    @Test
    void aFailedWriteLeavesNothingInTheNext() {
        byte[] clean = codec.encode(command);
        assertThatThrownBy(() -> codec.encode(new Command())).isInstanceOf(SerializationException.class);
        Command halfWritten = Command.newBuilder(command).build();
        halfWritten.setTargets(null);
        assertThatThrownBy(() -> codec.encode(halfWritten)).isInstanceOf(SerializationException.class);
        assertThat(codec.encode(command)).isEqualTo(clean);
    }

    @Test
    void aValueMayUnpackToMoreThanAnEntryOfAFightFileMay() {
        StoreCodec<Query> queries = new StoreCodec<>(Query.class);
        Query wide = Query.newBuilder().build();
        wide.setAny(Collections.nCopies(2_500_000, Query.newBuilder().build()));

        assertThat(queries.decode(queries.encode(wide)).getAny()).hasSize(2_500_000);
    }

    @Test
    void anUnknownVersionSaysWhatToDo() {
        byte[] stored = codec.encode(command);
        stored[0] ^= 1;
        assertThatThrownBy(() -> codec.decode(stored)).hasMessageContaining("ledger rebuild");
        assertThatThrownBy(() -> codec.decode(new byte[2])).hasMessageContaining("cut short");
    }
}
