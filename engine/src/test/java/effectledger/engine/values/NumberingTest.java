package effectledger.engine.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumberingTest {
    private static final int POSITIONS = 3;

    @Test
    void placesKeepTheirNumbersAsItGrowsAndAreForgottenOnceItIsCleared() {
        List<Object> owners = Stream.generate(Object::new).limit(300).toList();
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
