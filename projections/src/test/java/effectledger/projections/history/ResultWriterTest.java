package effectledger.projections.history;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Chain;
import effectledger.projections.api.ResultSize;
import effectledger.schemas.MatchEvidence;
import effectledger.schemas.MatchResult;
import effectledger.schemas.Measure;
import effectledger.schemas.MeasureKind;
import effectledger.schemas.PlayerResult;
import effectledger.schemas.Sample;
import java.util.Collections;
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

        byte[] encoded = ResultSize.cutToFit(crowd(players));

        assertThat(encoded.length).isBetween(850 << 10, 900 << 10);
        MatchResult kept = HistoryKeys.RESULT.decode(encoded);
        assertThat(kept.getPlayers()).isEqualTo(players.subList(0, players.size() - kept.getPlayersLeftOut()));
    }

    @Test
    void itLosesTheirEvidenceBeforeItLosesAnyPlayer() {
        Measure measure = new Measure(MeasureKind.roll, null, "e".repeat(200), "1", null, null, null);
        MatchEvidence evidence =
                new MatchEvidence(Collections.nCopies(100, new Sample(measure, 1L, 1f, 0L)), false, true);
        List<PlayerResult> players = IntStream.range(0, 100)
                .mapToObj(number -> PlayerResult.newBuilder()
                        .setPlayer("p" + number)
                        .setActor("a" + number)
                        .setEvidence(evidence)
                        .build())
                .toList();

        MatchResult kept = HistoryKeys.RESULT.decode(ResultSize.cutToFit(crowd(players)));

        assertThat(kept.getPlayers())
                .hasSize(100)
                .extracting(PlayerResult::getEvidence)
                .startsWith(evidence)
                .containsNull();
    }

    private static MatchResult crowd(List<PlayerResult> players) {
        return MatchResult.newBuilder()
                .setMatch("crowd")
                .setRulesHash("")
                .setRulesName("")
                .setStartedAt(0)
                .setTMicros(0)
                .setSeq(1)
                .setHash(Chain.ORIGIN)
                .setPlayers(players)
                .build();
    }
}
