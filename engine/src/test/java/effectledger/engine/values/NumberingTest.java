package effectledger.engine.values;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.state.Serial;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NumberingTest {
    private static final int POSITIONS = 3;

    private record Owner(int serial) implements Serial {}

    @Test
    void placesKeepTheirNumbersAsItGrowsAndAreForgottenOnceItIsCleared() {
        // Owners that share a serial number are still told apart.
        List<Owner> owners =
                IntStream.range(0, 300).mapToObj(owner -> new Owner(owner / 2)).toList();
        Numbering numbering = new Numbering();
        for (int count : List.of(900, 5, 9, 40)) {
            for (int number = 0; number < count; number++) {
                assertThat(numbering.add(owners.get(number / POSITIONS), number % POSITIONS))
                        .isTrue();
                assertThat(numbering.add(owners.get(number / 2 / POSITIONS), number / 2 % POSITIONS))
                        .isFalse();
            }
            for (int number = 0; number < owners.size() * POSITIONS; number++) {
                assertThat(numbering.numberOf(owners.get(number / POSITIONS), number % POSITIONS))
                        .isEqualTo(number < count ? number : Numbering.ABSENT);
            }
            numbering.clear();
        }
    }
}
