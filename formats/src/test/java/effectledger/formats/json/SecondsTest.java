package effectledger.formats.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecondsTest {
    @ParameterizedTest
    @CsvSource({
        "0.1, 100000, 0.1",
        "100, 100000000, 100",
        "2.5e3, 2500000000, 2500",
        "0.30000000000000004, 300000, 0.3",
        "0.0000005, 1, 0.000001",
        "1e-999999999, 0, 0",
        "-1.25, -1250000, -1.25",
        "9007199254.740993, 9007199254740993, 9007199254.740993"
    })
    void decimalsAreExactToTheMicrosecond(String typed, long micros, String shown) {
        assertThat(Seconds.toMicros(typed)).isEqualTo(micros);
        assertThat(Json.text(Json.seconds(micros))).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1,5", "NaN", "1:30", "1e999999999", "9223372036854.775808"})
    void anythingElseIsNamedInTheError(String typed) {
        assertThatThrownBy(() -> Seconds.toMicros(typed)).hasMessageStartingWith('"' + typed + "\" is");
    }
}
