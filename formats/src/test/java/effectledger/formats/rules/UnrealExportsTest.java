package effectledger.formats.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import effectledger.formats.source.BadInput;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Bound;
import effectledger.schemas.CurveKey;
import effectledger.schemas.CurveRule;
import effectledger.schemas.Interpolation;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class UnrealExportsTest {
    private static final String CURVES = "---,1,2.5,10\nFire,3,7.5,1200\nGlacé,-1.25,0.125,6\n";
    private static final String ATTRIBUTES = """
            ---,BaseValue,MinValue,MaxValue,DerivedAttributeInfo,bCanStack
            Vitals.Santé,"100.500000","0.000000","1200.000000","","False"
            """;
    private static final String TAGS = "---,Tag,DevComment\n0,State.Brûlé,hot\n1,Buff,\n";

    @TempDir
    Path folder;

    private LoadedRules load(String kind, String text) throws IOException {
        return Sample.including(folder, kind + ": t.csv", "t.csv", text.getBytes(UTF_8));
    }

    @Test
    void aCurveTablesRowsAreCurves() throws IOException {
        Rules rules = Sample.including(
                        folder, "curves: t.csv, interpolation: constant", "t.csv", CURVES.getBytes(UTF_8))
                .rules();

        List<CurveKey> keys = List.of(new CurveKey(1f, 3f), new CurveKey(2.5f, 7.5f), new CurveKey(10f, 1200f));
        assertThat(rules.getCurves()).hasSize(2).startsWith(new CurveRule("Fire", keys, Interpolation.constant));
    }

    @Test
    void aTablesBoundsApplyOnlyWhenAskedFor() throws IOException {
        byte[] table = ATTRIBUTES.getBytes(UTF_8);
        LoadedRules silent = load("attributes", ATTRIBUTES);
        LoadedRules declined = Sample.including(folder, "attributes: t.csv, bounds: false", "t.csv", table);
        LoadedRules bounded = Sample.including(folder, "attributes: t.csv, bounds: true", "t.csv", table);

        assertThat(silent.rules().getAttributes())
                .extracting(
                        AttributeRule::getName,
                        AttributeRule::getAttributeSet,
                        AttributeRule::getBase,
                        AttributeRule::getMax)
                .containsExactly(tuple("Santé", "Vitals", 100.5f, null));
        assertThat(Sample.warnings(silent)).singleElement().asString().contains("t.csv:2: ", "MaxValue are unused");
        assertThat(declined).isEqualTo(new LoadedRules(silent.rules(), List.of()));
        assertThat(bounded.rules().getAttributes().get(0).getMax()).isEqualTo(new Bound(1200f, null));
    }

    @Test
    void anIniListsTagsWithOrWithoutAPlusAndCanTakeThemAway() throws IOException {
        Rules rules = load("tags", """
                [/Script/GameplayTags.GameplayTagsSettings]
                +CommonlyReplicatedTags=Not.This
                ;+GameplayTagList=(Tag="Nor.This",DevComment="")
                +GameplayTagList=(Tag="A.B",DevComment="was Tag=\\"Old\\"")
                GameplayTagList=(Tag="C",DevComment="")
                +GameplayTagList=(Tag="Gone",DevComment="")
                -GameplayTagList=(Tag="Gone",DevComment="")
                """).rules();

        assertThat(rules.getTags()).containsExactly("A.B", "C");
    }

    static Stream<Arguments> sameTables() {
        Map<String, UnaryOperator<String>> ways = Map.of(
                "CRLF", text -> text.replace("\n", "\r\n"),
                "no last newline", String::strip,
                "blank lines", text -> "\n" + text.replace("\n", "\n\n,,\n"),
                "spaces round cells", text -> text.replace(",", " , "),
                "tabs", text -> text.replace(',', '\t'),
                "semicolons and decimal commas", text -> text.replace(',', ';').replaceAll("(\\d)\\.(\\d)", "$1,$2"),
                "a title", text -> "Balance, 2025\n\n" + text,
                "a separator hint", text -> "sep=;\n" + text.replace(',', ';'),
                "an empty first column", text -> text.replaceAll("(?m)^", ","),
                "titles in another case", text -> text.replace("Value", "VALUE").replace("Tag", "tag"));
        Stream<Arguments> saved = Map.of("curves", CURVES, "attributes", ATTRIBUTES, "tags", TAGS).entrySet().stream()
                .flatMap(table -> ways.entrySet().stream()
                        .map(way -> arguments(
                                table.getKey(),
                                way.getKey(),
                                table.getValue(),
                                way.getValue().apply(table.getValue()))));
        String curvesJson = """
                [{"Name": "Fire", "1": 3, "10": 1200, "2.5": 7.5}, {"Name": "Glacé", "1": -1.25, "2.5": 0.125, "10": 6}]""";
        return Stream.concat(
                saved,
                Stream.of(
                        arguments("curves", "JSON", CURVES, curvesJson),
                        arguments("curves", "an empty corner", CURVES, CURVES.replace("---", "")),
                        arguments("curves", "thousands", CURVES, CURVES.replace("1200", "\"1,200\"")),
                        arguments(
                                "attributes",
                                "JSON",
                                ATTRIBUTES,
                                "[{\"Name\": \"Vitals.Santé\", \"BaseValue\": 100.5}]"),
                        arguments("attributes", "other columns", ATTRIBUTES, "BaseValue,Name\n100.5,Vitals.Santé"),
                        arguments(
                                "tags",
                                "JSON",
                                TAGS,
                                "[{\"Name\": \"0\", \"Tag\": \"Buff\"}, {\"Tag\": \"State.Brûlé\"}]")));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("sameTables")
    void howATableIsSavedDoesNotChangeIt(String kind, String way, String clean, String saved) throws IOException {
        Rules expected = load(kind, clean).rules();
        byte[] asUnrealSaves = ("\uFEFF" + saved).getBytes(StandardCharsets.UTF_16LE);

        assertThat(load(kind, saved).rules()).isEqualTo(expected);
        assertThat(Sample.including(folder, kind + ": t.csv", "t.csv", asUnrealSaves)
                        .rules())
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
            curves | ---;1/A;1,500 | t.csv:2: the value of "A" at 1, "1,500", could have a decimal mark or a thousands
            curves | ---,1,2/A,1,5,3 | t.csv:2: this row has 4 cells and the header, on line 1, has 3
            curves | Name,Level 1/A,5/B,6 | t.csv:1: a curve's key must be a number
            curves | ---,1,1.0/A,5,6 | t.csv:1: the key 1.0 is repeated
            curves | ---,1/A,#REF! | t.csv:2: the value of "A" at 1 must be a number
            curves | ---,1/A,1/a,2 | t.csv:3: the curve "a" is already declared
            curves | ---,1/A,1/"B,2 | t.csv:3: a quotation mark opens a cell
            interpolation: cubic, curves | ---,1/A,1 | r.yaml:2: cubic curves are refused
            attributes | ---,1/A,1 | t.csv: the table has no header
            attributes | ---,BaseValue,MaxValu/S.A,1,2 | Did you mean "MaxValue"?
            attributes | BaseValue,Row/1,S.A | t.csv:1: the rows' names must be in the first column
            attributes | ---,BaseValue/S.A,1/T.A,2 | t.csv:3: the attribute "A" is already declared
            attributes | ---,BaseValue/S.A, | t.csv:2: the BaseValue of "S.A" must be a number
            tags | ---,Tag | t.csv: the file lists no tags
            tags | / | t.csv: the file is empty
            curves | / | t.csv: the file is empty
            curves | [{"Name": "A",/"1"\u00a0: [}] | a no-break space
            tags | +GameplayTagList=(Tag="A | t.csv:1: this line names no tag
            """)
    void aFaultyTableIsOneErrorThatNamesTheCause(String kind, String rows, String message) {
        assertThatThrownBy(() -> load(kind, rows.replace('/', '\n')))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " | ", textBlock = """
            ---,1,2,3/A,1,,3 | read as no key, not as 0
            A,9,5/B,1,2 | Is the header missing?
            ---,1/A,1/Total,1 | If it is a sum, remove it
            ---,1 | a header and no rows
            """)
    void aDoubtfulCurveTableIsAWarning(String rows, String message) throws IOException {
        assertThat(Sample.warnings(load("curves", rows.replace('/', '\n'))))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void aCurveOfMoreThanAMillionKeysIsRefused() {
        int keys = 1_400_000;
        String header = IntStream.range(0, keys).mapToObj(Integer::toString).collect(joining(","));

        assertThatThrownBy(() -> load("curves", "---," + header + "\nWide" + ",1".repeat(keys)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("more cells than the limit");
    }
}
