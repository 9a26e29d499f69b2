package effectledger.formats.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.source.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Damaged files give clear errors, or rules that the engine accepts: never a crash. */
class MutationTest {
    private static final int ROUNDS = Integer.getInteger("effectledger.mutations", 600);
    private static final Pattern TOKEN = Pattern.compile("[\\w.]+|[^\\w\\s]");
    private static final List<String> JUNK = List.of(
            "",
            "null",
            "-1",
            "0",
            "1e39",
            "1e-999",
            "99999999999999999999",
            ".nan",
            "[]",
            "{}",
            "[[A]]",
            "''",
            "\"",
            "'",
            "\n",
            "\t",
            ",",
            ";",
            ":",
            "(",
            ")",
            "*a",
            "&a ",
            "!",
            "? ",
            "<<",
            "---",
            "%",
            "\0",
            "\\U",
            "\"\\UFFFFFFFF\"",
            "\"\\ud800\"",
            "İ",
            "🔥",
            "random()",
            "instant",
            "infinite",
            "true");

    @TempDir
    Path folder;

    private interface Reading {
        LoadedRules of(String text) throws IOException;
    }

    @Test
    void damagedRules() {
        survives(Sample.everyKey(), Sample::read);
    }

    @Test
    void damagedFormulas() {
        String around = """
                aggregation: unreal
                curves: {C: {keys: {1: 1}}}
                attributes: {A: {}}
                executions:
                  X:
                    let:
                      a: 1
                      b: >
                        %s
                """;
        survives(
                "hasTag(source, 'T') && !isSelf ? clamp(a * 1.5e1, base(target.A), curve('C', level))"
                        + " : -setByCaller('K', snapshot(source.A)) / pow(stacks, countEffects(target, 'T'))",
                formula -> Sample.read(around.formatted(formula)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
            curves | ---,1,2.5/Fire,3,7.5/"Ice",-1,"1,200"
            curves | [{"Name": "Fire", "1": 3, "4": 7.5}, {"Name": "Ice", "1": 2}]
            bounds: true, attributes | ---;BaseValue;MinValue;MaxValue/S.A;"1,5";0;9/S.B;2;;
            tags | +GameplayTagList=(Tag="A.B",DevComment="")/-GameplayTagList=(Tag="C")
            tags | ---,Tag,DevComment/0,A.B,x/1,C,
            """)
    void damagedTables(String kind, String rows) {
        survives(rows.replace('/', '\n'), text -> Sample.including(folder, kind + ": t", "t", text.getBytes(UTF_8)));
    }

    private static void survives(String clean, Reading reading) {
        int accepted = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            String damaged = damage(clean, new SplittableRandom(seed));
            try {
                Rulebook.compile(reading.of(damaged).rules(), Plugins.none());
                accepted++;
            } catch (BadInput refusal) {
                assertThat(refusal.getMessage().lines())
                        .as(damaged)
                        .hasSameSizeAs(refusal.problems())
                        .allMatch(line -> line.matches("\\S+: .{10,700}") && !line.contains("Exception"));
            } catch (IOException | RuntimeException crash) {
                throw new AssertionError("seed " + seed + " gave " + crash + " for:\n" + damaged, crash);
            }
        }
        assertThat(accepted).as("damaged files that still load").isStrictlyBetween(0, ROUNDS);
    }

    /** Replaces a few tokens with junk, or with other tokens of the text, which gets past the syntax more often. */
    private static String damage(String clean, SplittableRandom random) {
        String text = clean;
        for (int left = 1 + random.nextInt(2); left > 0; left--) {
            List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
            MatchResult victim = tokens.get(random.nextInt(tokens.size()));
            String replacement = random.nextBoolean()
                    ? JUNK.get(random.nextInt(JUNK.size()))
                    : tokens.get(random.nextInt(tokens.size())).group();
            text = text.substring(0, victim.start()) + replacement + text.substring(victim.end());
        }
        return text;
    }
}
