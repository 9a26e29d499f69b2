package effectledger.processor.waiting;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Commands;
import effectledger.processor.intake.ReceivedCommand;
import effectledger.schemas.Arrival;
import effectledger.schemas.CommandType;
import effectledger.schemas.Origin;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommandBatchTest {
    @Test
    void offersMatchByMatchAndLeavesTheRestInTheOrderOfReading() {
        CommandBatch batch = new CommandBatch(Duration.ofMillis(100));
        List<String> matches = List.of("a", "b", "c", "a", "b", "c", "a", "b");
        for (int offset = 0; offset < matches.size(); offset++) {
            batch.add(new ReceivedCommand(
                    Commands.of(matches.get(offset), CommandType.advance),
                    new Arrival(new Origin(0, (long) offset, 0L), false, 0L, ByteBuffer.allocate(1))));
        }
        List<Long> offered = new ArrayList<>();

        List<ReceivedCommand> left = batch.offerTo(received -> offered.add(offsetOf(received)) && offered.size() != 5);

        assertThat(offered).containsExactly(0L, 3L, 6L, 1L, 4L);
        assertThat(left).extracting(CommandBatchTest::offsetOf).containsExactly(2L, 4L, 5L, 7L);
        assertThat(batch.isEmpty()).isTrue();
    }

    private static long offsetOf(ReceivedCommand received) {
        return received.arrival().getOrigin().getOffset();
    }
}
