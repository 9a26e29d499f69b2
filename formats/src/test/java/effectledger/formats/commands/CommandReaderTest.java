package effectledger.formats.commands;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.formats.source.BadInput;
import effectledger.schemas.Command;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandReaderTest {
    private static final String SPAWN = "{'type':'spawn','actor':'é'}";
    private static final String ADVANCE = "{'t':1.5,'type':'advance'}";

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.replace('\'', '"').getBytes(UTF_8));
    }

    private static List<Command> read(InputStream in) {
        List<Command> commands = new ArrayList<>();
        try (CommandReader reader = CommandReader.open(in, "logs/duel.jsonl", "abc")) {
            reader.forEach(commands::add);
        }
        return commands;
    }

    private static List<Command> read(String text) {
        return read(stream(text));
    }

    @Test
    void eachMatchOfAFileGetsItsOwnNumbersAndStart() {
        List<Command> commands = read("""
                {'type':'advance'}
                {'match':'b','type':'start'}
                {'type':'advance'}
                {'match':'b','type':'advance','seq':9}
                {'match':'b','type':'end','ifLastSeq':9}
                """);

        assertThat(commands)
                .map(it -> it.getMatch() + " " + it.getSeq() + " " + it.getType() + " " + it.getRules())
                .containsExactly(
                        "duel 0 start abc",
                        "duel 1 advance null",
                        "b 1 start abc",
                        "duel 2 advance null",
                        "b 9 advance null",
                        "b null end null");
        assertThat(commands.get(0).getTMicros()).isZero();
    }

    @Test
    void aFileReadsTheSameHoweverItWasSaved() {
        String clean = SPAWN + "\n" + ADVANCE + "\n";

        assertThat(List.of(
                        read("\uFEFF" + SPAWN + "\r\n\r\n  " + ADVANCE),
                        read("// A duel\r" + SPAWN.replace("}", ",'meta':{'team':null},}") + "\r" + ADVANCE),
                        read("[\n" + SPAWN + ",\n" + ADVANCE.replace(",", ",\n\t") + "\n]"),
                        read(new ByteArrayInputStream(clean.replace('\'', '"').getBytes(UTF_16)))))
                .containsOnly(read(clean));
    }

    @Test
    void anEmptyFileIsAnError() {
        assertThatThrownBy(() -> read("\n")).hasMessageStartingWith("logs/duel.jsonl: the file holds no commands.");
    }

    @Test
    void aRequestHasNoDefaults() {
        assertThatThrownBy(CommandReader.withoutDefaults(stream(ADVANCE), "body")::next)
                .hasMessageStartingWith("body:1: this command names no match.");
        assertThatThrownBy(CommandReader.withoutDefaults(stream("{'match':'m','type':'end'}"), "body")::next)
                .hasMessageContaining("\"seq\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'aply'}                                  | Did you mean "apply"?
            {'type':'apply','taget':'x'}                     | Did you mean "target"?
            {'type':'despawn','position':1}                  | data of your own goes in "meta"
            {'actor':'x'}                                    | has no "type"
            {'type':'spawn'}                                 | needs the field "actor"
            {'type':'advance','actor':'x'}                   | advance has no field "actor"
            {'type':'advance','t':1,'t':2}                   | "t" is repeated
            {'type':'advance','t':'1,5'}                     | "1,5" is not a number of seconds
            {'type':'advance','seq':1.5}                     | "seq" must be a whole number
            {'type':'advance','meta':{'a':{'b':1}}}          | "meta.a" must be text, not a map
            {'type':'advance','meta':{'a':'1','a':'2'}}      | has the key "a" twice
            {'type':'tag','actor':'x','add':'T'}             | "add" must be a list
            {'type':'spawn','actor':'x','level':NaN}         | "level" must be a number
            {'type':'spawn','actor':'x','level':1e39}        | within about 3.4e38
            {'type':'start','startedAt':'2025-03-01 18:30'}  | a time with its offset
            {'type':'start'}                                 | Move it above line 1
            {'type':'advance'                                | not valid JSON (line 3, column 1)
            {type:advance}                                   | not valid JSON (column 2)
            type,actor                                       | not valid JSON
            42                                               | where a command should start
            """)
    void anErrorNamesTheLineAndTheFix(String line, String message) {
        assertThatThrownBy(() -> read(SPAWN + "\n" + line + "\n" + ADVANCE))
                .isInstanceOf(BadInput.class)
                .hasMessageStartingWith("logs/duel.jsonl:2: ")
                .hasMessageContaining(message);
    }

    @Test
    void aFileThatIsCutOffSaysSo() {
        assertThatThrownBy(() -> read(SPAWN + "\n{'type':'adv")).hasMessageContainingAll(":2: ", "cut off");
        assertThatThrownBy(() -> read("[" + SPAWN)).hasMessageContaining("cut off");
    }

    @Test
    void aNameMayHave256BytesAndNoMore() {
        assertThat(read(SPAWN.replace("é", "é".repeat(128)))).hasSize(2);
        assertThatThrownBy(() -> read(SPAWN.replace("é", "é".repeat(128) + "x")))
                .hasMessageContaining("256 bytes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'actor':'  | x     | 64 KiB
            {'          | x     | 64 KiB
            {'t':       | 1     | 64 KiB
            {'tags':[   | '',   | 64 KiB
            {'tags':    | [     | must be text, not a list
            {'meta':    | {'a': | must be text, not a map
            [           | [     | where a command should start
            """)
    void aCommandWithNoEndIsRefusedAtTheLimit(String start, String forEver, String message) {
        InputStream endless = new SequenceInputStream(
                stream(start),
                new InfiniteCircularInputStream(forEver.replace('\'', '"').getBytes(UTF_8)));

        assertThatThrownBy(() -> read(endless)).isInstanceOf(BadInput.class).hasMessageContaining(message);
    }
}
