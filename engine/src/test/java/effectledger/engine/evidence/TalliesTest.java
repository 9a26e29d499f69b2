package effectledger.engine.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.Basis;
import effectledger.schemas.MatchEvidence;
import effectledger.schemas.MeasureKind;
import effectledger.schemas.NotableMatch;
import effectledger.schemas.PlayerEvidence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TalliesTest {
    private static final String LONGEST_NAME = "語".repeat(83);

    @Test
    void matchesSumToTheSameInAnyOrderAndGrouping() {
        Random random = new Random(1);
        List<PlayerEvidence> matches = new ArrayList<>();
        for (int match = 0; match < 40; match++) {
            PlayerSamples samples = new PlayerSamples();
            for (int value = 0; value < 10; value++) {
                samples.value(average("Effect" + random.nextInt(8)), random.nextInt(4), 0);
            }
            matches.add(Tallies.of("match-" + match, samples.evidence(match % 2 == 0)));
        }
        PlayerEvidence inOrder = sum(matches);

        Collections.shuffle(matches, random);

        assertThat(Tallies.sum(sum(matches.subList(0, 15)), sum(matches.subList(15, 40))))
                .isEqualTo(inOrder);
        assertThat(inOrder.getChecked()).isEqualTo(20);
        assertThat(inOrder.getTallies()).hasSize(8).allSatisfy(tally -> {
            assertThat(tally.getHighest())
                    .hasSize(3)
                    .first()
                    .extracting(NotableMatch::getValue)
                    .isEqualTo(3f);
            assertThat(tally.getLowest())
                    .hasSize(3)
                    .first()
                    .extracting(NotableMatch::getValue)
                    .isEqualTo(0f);
        });
    }

    @Test
    void endlessLongNamesFitInARecordAndCrowdOutNoFinding() throws IOException {
        List<PlayerEvidence> matches =
                IntStream.range(0, 30).mapToObj(TalliesTest::crowded).toList();

        PlayerEvidence sum = sum(matches);

        assertThat(sum.getCut()).isTrue();
        assertThat(sum.toByteBuffer().remaining()).isLessThan(900 * 1024);
        assertThat(sum.getTallies().get(0).getMeasure().getKind()).isEqualTo(MeasureKind.favourable);
        assertThat(sum.getTallies().get(0).getMatches()).isEqualTo(30);
    }

    private static PlayerEvidence crowded(int match) {
        PlayerSamples samples = new PlayerSamples();
        IntStream.range(0, 1000).forEach(effect -> samples.value(average(LONGEST_NAME + match + "." + effect), 1, 0));
        samples.count(new MeasureKey(MeasureKind.favourable, Basis.dealt, "Shot", "wrong-magnitude", null, null, null));
        MatchEvidence evidence = samples.evidence(true);
        return Tallies.of(LONGEST_NAME + match, evidence);
    }

    private static MeasureKey average(String effect) {
        return new MeasureKey(MeasureKind.roll, null, effect, "1", null, null, null);
    }

    private static PlayerEvidence sum(List<PlayerEvidence> matches) {
        return matches.stream().reduce(Tallies::sum).orElseThrow();
    }
}
