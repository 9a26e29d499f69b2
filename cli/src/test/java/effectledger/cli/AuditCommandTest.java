package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditCommandTest {
    private static final String RULES = """
            name: audited
            aggregation: unreal
            attributes:
              Health: {min: 0}
              Mana: {reported: true}
              Damage: {drains: [Health]}
            effects:
              Shot:
                modifiers: [{attribute: Damage, op: AddBase, magnitude: 10.1}]
            """;
    private static final String TAUNT = "'type':'apply','effect':'Taunt','source':'orc','target':'elf'";

    @TempDir
    Path folder;

    private Path rules;

    @BeforeEach
    void writeRules() throws IOException {
        rules = Files.writeString(folder.resolve("rules.yaml"), RULES);
    }

    @Test
    void anHonestMatchPassesAndTheTableLeadsWithWhatTheRulesLack() throws IOException {
        Path match = recorded("m", List.of(shot(10.1, 89.9), shot(10.1, 79.8), TAUNT));
        assertThat(ledger("audit", match, "--rules", rules).rows())
                .containsSubsequence(
                        "6 commands in 1 match. Checked 2 of the 3 that claim something (66%).",
                        "Unchecked: 1 undeclared-effect.",
                        "EFFECT SEEN CHECKED DIFFERED WHY UNCHECKED",
                        "Taunt 1 0 0 undeclared-effect",
                        "Shot 2 2 0",
                        "No findings.");
    }

    @Test
    void aFindingNamesItsSuspectAndFailsTheAudit() throws IOException {
        Path match = recorded("m", List.of(shot(30.3, 69.7), TAUNT));
        Printed audit = Printed.parse(
                ledger("audit", match, "--rules", rules, "--json").exits(1).out());

        assertThat(fields(audit, "commands", "checked")).containsExactly("5", "4");
        assertThat(audit.list("findings"))
                .map(finding -> fields(
                        finding,
                        "match",
                        "commandSeq",
                        "kind",
                        "actor",
                        "suspect",
                        "effect",
                        "attribute",
                        "expected",
                        "claimed"))
                .containsExactly(List.of("m", "4", "wrong-magnitude", "orc", "elf", "Shot", "Damage", "10.1", "30.3"));
        assertThat(audit.list("effects"))
                .map(effect -> fields(effect, "effect", "seen", "checked", "differed", "why"))
                .containsExactly(
                        List.of("Taunt", "1", "0", "0", "undeclared-effect"), List.of("Shot", "1", "1", "1", ""));
        assertThat(ledger("audit", match, "--rules", rules).exits(1).out())
                .containsPattern("m +4 +0.000 +wrong-magnitude +orc +elf +yes +10.1 +30.3 +Shot");
    }

    @Test
    void whatIsLegalIsCountedForEachPlayerAcrossMatches() throws IOException {
        List<String> rise = List.of("'type':'set','actor':'elf','changes':[{'attribute':'Mana','base':45}]");
        assertThat(ledger("audit", recorded("m1", rise), recorded("m2", rise), "--rules", rules)
                        .rows())
                .contains("No findings.", "p-elf 0 0 2 (50) 0 0 0 0");
    }

    @Test
    void listsThatAreCutSaySo() throws IOException {
        List<String> bodies = new ArrayList<>();
        for (int i = 1; i <= 23; i++) {
            Collections.addAll(bodies, shot(1, 100 - i), TAUNT.replace("Taunt", "Taunt" + i));
        }
        assertThat(ledger("audit", recorded("m", bodies), "--rules", rules)
                        .exits(1)
                        .out())
                .contains("and 4 more effects; --json lists them all.", "and 3 more findings; --json lists them all.");
    }

    @Test
    void aMatchThatNamedItsRulesNeedsNoneGiven() throws IOException {
        Path commands = recorded("m", List.of(shot(30, 70)));
        Files.writeString(commands, Files.readString(commands).replace("\"start\"", "\"start\",\"rules\":\"audited\""));
        Path fight = folder.resolve("m.fight");
        ledger("run", commands, "--rules", rules, "--out", fight).exits(0);
        assertThat(ledger("audit", fight).exits(1).out())
                .isEqualTo(ledger("audit", commands, "--rules", rules).out());
    }

    @Test
    void withNoRulesAtAllItSaysWhatToGive() throws IOException {
        Path commands = recorded("m", List.of(TAUNT));
        Path fight = folder.resolve("m.fight");
        ledger("run", commands, "--out", fight).exits(0);
        assertThat(ledger("audit", fight).exits(2).err()).contains("recorded with no rules", "--rules RULES");
        assertThat(ledger("audit", commands).exits(2).err()).contains("hold no rules", "--rules RULES");
    }

    @Test
    void rulesThatDeclareNothingShowWhereToBegin() throws IOException {
        Files.writeString(rules, "aggregation: unreal\n");
        assertThat(ledger("audit", recorded("m", List.of(shot(1, 99), TAUNT, TAUNT)), "--rules", rules)
                        .rows())
                .containsSubsequence("Taunt 2 0 0 undeclared-effect", "Shot 1 0 0 undeclared-effect");
    }

    @Test
    void aMatchThatTheLedgerDecidedIsSentToVerify() {
        Path commands = Checkout.ARENA.resolve("duel.jsonl");
        Path fight = folder.resolve("duel.fight");
        ledger("run", commands, "--rules", Run.RULES, "--out", fight).exits(0);
        for (Path duel : List.of(commands, fight)) {
            assertThat(ledger("audit", duel, "--rules", Run.RULES).exits(2).err())
                    .contains("The ledger decided the match \"duel\"", "ledger verify");
        }
    }

    @Test
    @Tag("broker")
    void aMatchOnAServerReadsAsItsCommandsDo() throws IOException {
        Path commands = recorded("audited-online", List.of(shot(30, 70), TAUNT));
        SharedLedger.online("send", commands).exits(0);
        assertThat(SharedLedger.online("audit", "audited-online", "--rules", rules)
                        .exits(1)
                        .out())
                .isEqualTo(ledger("audit", commands, "--rules", rules).out());
    }

    private static String shot(double damage, double healthLeft) {
        return ("'type':'apply','effect':'Shot','source':'elf','target':'orc',"
                        + "'writes':[{'attribute':'Damage','magnitude':%s}],'changes':[{'attribute':'Health','base':%s}]")
                .formatted(damage, healthLeft);
    }

    private Path recorded(String match, List<String> bodies) throws IOException {
        List<String> lines = new ArrayList<>(List.of(
                "'type':'start','authority':'game'",
                "'type':'spawn','actor':'elf','player':'p-elf','attributes':{'Health':100,'Mana':20}",
                "'type':'spawn','actor':'orc','player':'p-orc','attributes':{'Health':100}"));
        lines.addAll(bodies);
        lines.replaceAll(body -> "{'match':'%s',%s}".formatted(match, body).replace('\'', '"'));
        return Fights.write(folder, lines);
    }

    private static List<String> fields(Printed object, String... names) {
        return List.of(names).stream().map(object::text).toList();
    }
}
