package effectledger.formats.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
    @ParameterizedTest
    @CsvSource({"Helth,Health", "Haelth,Health", "MANA,Mana", "Mnaa,Mana", "Armor,", "X,"})
    void onlyANearMissIsSuggested(String typed, String expected) {
        assertThat(Wording.nearest(typed, List.of("MaxHealth", "Health", "Mana")))
                .isEqualTo(Optional.ofNullable(expected));
    }

    @Test
    void aMessageCannotSteerATerminalOrForgeALine() {
        String hostile = "\033[2J\n" + Character.toString(0xE0001);

        assertThat(new BadInput("f", 1, hostile)).hasMessage("f:1: \\u001b[2J\\u000a\\udb40\\udc01");
    }
}
