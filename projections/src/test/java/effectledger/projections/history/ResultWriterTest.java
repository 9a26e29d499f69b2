package effectledger.projections.history;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Chain;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerResult;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResultWriterTest {
    @Test
    void aResultThatNoTopicWouldTakeLosesItsLastPlayersAndSaysHowMany() {
        List<PlayerResult> players = IntStream.range(0, 2_000)
                .mapToObj(number -> PlayerResult.newBuilder()
                        .setPlayer("p" + number)
                        .setActor("a" + number)
                        .setName("n".repeat(1_000))
                        .build())
                .toList();
        MatchResult crowd = MatchResult.newBuilder()
                .setMatch("crowd")
                .setRulesHash("")
                .setRulesName("")
                .setStartedAt(0)
                .setTMicros(0)
                .setSeq(1)
                .setHash(Chain.ORIGIN)
                .setPlayers(players)
                .build();

        byte[] encoded = ResultWriter.cutToFit(crowd);

        assertThat(encoded.length).isBetween(850 << 10, 900 << 10);
        MatchResult kept = HistoryKeys.RESULT.decode(encoded);
        assertThat(kept.getPlayers()).isEqualTo(players.subList(0, players.size() - kept.getPlayersLeftOut()));
    }
}
