package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static effectledger.testkit.unreal.Fields.adds;
import static effectledger.testkit.unreal.Fields.lasts;
import static effectledger.testkit.unreal.Stored.stored;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.unreal.Engine;
import effectledger.testkit.unreal.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportUnrealTest {
    @TempDir
    Path folder;

    @TempDir
    Path out;

    private TestProject project;

    @BeforeEach
    void write() {
        project = new TestProject(folder, Engine.UE_5_6);
        project.effect("/Game/GE_Heal", adds("Vitals.Health", 20));
        project.blueprint("/Game/GE_Aura", "/Script/Game.Aura", lasts(3));
        project.blueprint("/Game/GE_Orphan", TestProject.classOf("/Game/Pointer"), lasts(3));
        project.text("Content/Pointer.uasset", "version https://git-lfs.github.com/spec/v1\n");
    }

    @Test
    void itSaysWhatCameInWhatDidNotAndWhatToDoNext() {
        assertThat(ledger("import", "unreal", folder.resolve("Game.uproject"), "--out", out)
                        .exits(0)
                        .out())
                .contains("3 effects: 1 whole, 1 in part, 1 not at all")
                .containsSubsequence("Git LFS pointer", "Content/Pointer.uasset")
                .containsSubsequence("C++ parent Aura", "GE_Aura")
                .contains("--trust CLASS", "Damage: {drains: [Health], reported: false}");
        ledger("check", out.resolve("rules.yaml")).exits(0);
    }

    @Test
    void jsonHasTheCountsAndEachThingLeftOut() {
        Printed imported = ledger("import", "unreal", folder, "--out", out, "--trust", "Aura", "--json")
                .json();

        assertThat(imported.count("effects")).isEqualTo(2);
        assertThat(imported.text("abilities") + imported.text("curves")).isEqualTo("00");
        assertThat(imported.list("leftOut"))
                .map(left -> left.text("name"))
                .containsExactly("GE_Orphan", "Content/Pointer.uasset");
    }

    @Test
    void aLongListSaysThatItIsCut() {
        for (int i = 0; i < 202; i++) {
            project.text("Content/Empty" + i + ".uasset", "");
        }

        assertThat(ledger("import", "unreal", folder, "--out", out).out()).contains("and 2 others, which --json lists");
    }

    @Test
    void fillingInOneExecutionMakesItsEffectsChecked() throws IOException {
        project.effect(
                "/Game/GE_Shot",
                stored().structs(
                                "Executions",
                                "GameplayEffectExecutionDefinition",
                                stored().object("CalculationClass", "/Script/Game.Strike")));
        Path match = project.text("match.jsonl", """
        {"seq":1,"t":0,"type":"start","authority":"game"}
        {"seq":2,"t":0,"type":"spawn","actor":"orc","attributes":{"Health":100}}
        {"seq":3,"t":1,"type":"apply","effect":"GE_Shot","target":"orc","writes":[{"attribute":"Health","magnitude":-10}],"changes":[{"attribute":"Health","base":90}]}
        {"seq":4,"t":2,"type":"apply","effect":"GE_Shot","target":"orc","writes":[{"attribute":"Health","magnitude":-50}],"changes":[{"attribute":"Health","base":40}]}
        """);
        Path rules = out.resolve("rules.yaml");
        ledger("import", "unreal", folder, "--out", out).exits(0);
        assertThat(ledger("audit", match, "--rules", rules, "--json").json().list("effects"))
                .map(effect -> effect.count("checked"))
                .containsExactly(0L);

        Files.writeString(
                out.resolve("additions.yaml"), "executions: {Strike: {outputs: [{attribute: Health, value: -10}]}}");
        ledger("import", "unreal", folder, "--out", out).exits(0);

        Printed audit = Printed.parse(
                ledger("audit", match, "--rules", rules, "--json").exits(1).out());
        assertThat(audit.list("effects")).map(effect -> effect.count("checked")).containsExactly(2L);
        assertThat(audit.list("findings"))
                .map(finding -> finding.text("commandSeq") + " " + finding.text("kind"))
                .containsExactly("4 wrong-magnitude");
    }
}
