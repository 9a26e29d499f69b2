package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report on a recorded fight, as a person reads it. */
class ReportTextTest {
    private static final String HUNT = """
            {'t':0,'type':'start','authority':'game','meta':{'name':'The Hunt'}}
            {'type':'spawn','actor':'ann','player':'p1','attributes':{'Health':50}}
            {'type':'spawn','actor':'wolf','attributes':{'Health':10},'meta':{'owner':'ann'}}
            {'type':'spawn','actor':'orc','attributes':{'Health':100}}
            {'t':1,'type':'apply','source':'wolf','target':'orc','effect':'Bite','changes':[{'attribute':'Health','base':60}]}
            {'t':2,'type':'apply','source':'orc','target':'wolf','effect':'Axe','changes':[{'attribute':'Health','base':0}]}
            {'t':3,'type':'apply','source':'orc','target':'ann','effect':'Axe','changes':[{'attribute':'Health','base':0}]}
            {'t':4,'type':'end','meta':{'outcome':'lost'}}
            """;

    @Test
    void itShowsRatesPetsDeathsAndWhatIsUnknown(@TempDir Path folder) throws IOException {
        Path fight = folder.resolve("hunt.fight");
        ledger("run", Files.writeString(folder.resolve("hunt.jsonl"), HUNT.replace('\'', '"')), "--out", fight)
                .exits(0);

        assertThat(ledger("report", fight).rows())
                .containsSubsequence(
                        "hunt (The Hunt), from 0 s to 4 s, under no rules: lost",
                        "100 damage, 0 healing, 3 actors, 1 player death, 1 other death, 0 findings",
                        "ann 1 40 10 40.0% 40 unknown unknown",
                        "of which wolf 1 40 10 40.0% 40 unknown unknown",
                        "Deaths of players",
                        "in all of these: absorbed unknown, overkill unknown",
                        "Other deaths",
                        "wolf ann 1");
        assertThat(ledger("report", fight, "--from", 1, "--to", 1).rows())
                .contains("Per second: unknown damage, unknown effective healing");
    }

    @Test
    void anUnknownNameIsSaidOnce() {
        Path inputs = Checkout.ROOT.resolve("replay-tool/src/test/resources/findings");

        assertThat(ledger("run", inputs.resolve("spawn-unknown.jsonl"), "--rules", inputs.resolve("mini2.yaml"))
                        .rows())
                .anyMatch(row -> row.matches(".* finding: unknown-name, \\w+"));
    }

    @Test
    void aFindingAboutTheVictimNamesTheAttacker(@TempDir Path folder) {
        Path inputs = Checkout.ROOT.resolve("replay-tool/src/test/resources/findings");
        Path fight = folder.resolve("blame.fight");
        ledger("run", inputs.resolve("blame.jsonl"), "--rules", inputs.resolve("mini.yaml"), "--out", fight)
                .exits(0);

        assertThat(ledger("report", fight).rows()).contains("6 1.000 mismatch v a yes 80 10 Health");
        assertThat(ledger("report", fight, "--json").text())
                .contains("\"suspect\":\"a\",\"suspectPlayer\":\"attacker\",\"favours\":true");
    }
}
