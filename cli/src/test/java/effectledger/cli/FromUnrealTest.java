package effectledger.cli;

import static effectledger.testkit.unreal.Fields.added;
import static effectledger.testkit.unreal.Fields.adds;
import static effectledger.testkit.unreal.Fields.lasts;
import static effectledger.testkit.unreal.Fields.magnitude;
import static effectledger.testkit.unreal.Fields.modifier;
import static effectledger.testkit.unreal.Fields.modifiers;
import static effectledger.testkit.unreal.Stored.stored;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import effectledger.testkit.unreal.Engine;
import effectledger.testkit.unreal.TestProject;
import effectledger.testkit.unreal.TestProject.Component;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/guides/unreal.md. In place of playing, it takes the match that the plug-in's own test records. */
class FromUnrealTest {
    private static final Path PAGE = Checkout.ROOT.resolve("docs/guides/unreal.md");
    private static final Path PLAYTEST = Checkout.ROOT.resolve("sdk/unreal/Tests/playtest.jsonl");

    @TempDir
    Path folder;

    @Test
    void fiveCommandsLeadFromAProjectToAFindingInTheViewer() throws IOException, InterruptedException {
        List<String> commands = linesOfBlocks("To a first finding", "sh");
        assertThat(commands).hasSize(5);
        TestProject project = writeProject();

        runInFolder(commands.get(0));
        runInFolder(commands.get(1));
        assertThat(folder.resolve("MyGame/Plugins/EffectLedger/unreal/EffectLedger.uplugin"))
                .exists();
        assertThat(Run.ledger(arguments(commands.get(2))).text()).contains("4 effects: 4 whole");

        project.text("Saved/EffectLedger/playtest.jsonl", Files.readString(PLAYTEST));
        Run.ledger(arguments(commands.get(3))).exits(0);
        try (LedgerProcess view = new LedgerProcess(folder, arguments(commands.get(4)))) {
            assertThat(Run.at(view.awaitUrl(), "findings", "--match", "playtest", "--json")
                            .jsonLines())
                    .map(finding -> finding.text("kind") + " " + finding.text("suspect"))
                    .containsExactly("wrong-magnitude Elf#2");
        }
    }

    @Test
    void auditKnowsEveryEffectByTheNameThatThePluginGaveIt() throws IOException {
        writeProject().text("Saved/EffectLedger/playtest.jsonl", Files.readString(PLAYTEST));
        Run.ledger(arguments("ledger import unreal MyGame --out rules")).exits(0);
        String command = linesOfBlocks("Checking many matches", "sh").get(0);

        assertThat(Run.ledger(arguments(command)).exits(1).out().lines())
                .containsSubsequence(linesOfBlocks("Checking many matches", "text"));
        assertThat(Printed.parse(Run.ledger(arguments(command + " --json")).out())
                        .list("effects"))
                .map(effect -> effect.text("effect") + " " + (effect.count("checked") == effect.count("seen")))
                .contains("/Game/Hero/GE_Hit true", "GE_Slow true", "GE_BoltCooldown true");
    }

    private void runInFolder(String command) throws IOException, InterruptedException {
        List<String> words = Stream.of(command.split(" ", -1))
                .map(word -> word.equals("sdk") ? Checkout.ROOT.resolve(word).toString() : word)
                .toList();
        assertThat(new ProcessBuilder(words).directory(folder.toFile()).start().waitFor())
                .as(command)
                .isZero();
    }

    /** The assets of the effects in the plug-in's ManualTest.cpp. */
    private TestProject writeProject() {
        TestProject project = new TestProject(folder.resolve("MyGame"), Engine.UE_5_6);
        project.text(
                "Config/DefaultGame.ini", "[/Script/EffectLedger.EffectLedgerSettings]\n+SharedAttributeNames=Speed\n");
        project.effect("/Game/Hero/GE_Hit", adds("HeroSet.Health", -30));
        project.effect("/Traps/GE_Hit", adds("HeroSet.Health", -45));
        project.effect(
                "/Game/GE_Slow",
                lasts(0.5).and(modifiers(modifier("HeroSet.Speed", "MultiplyAdditive", magnitude(0.5)))));
        project.effect(
                "/Game/GE_BoltCooldown",
                lasts(0.5),
                Component.of("TargetTags", added("InheritableGrantedTagsContainer", "Cooldown.Bolt")));
        project.blueprint(
                "/Game/GA_Bolt",
                TestProject.ABILITY,
                stored().object("CooldownGameplayEffectClass", TestProject.classOf("/Game/GE_BoltCooldown")));
        return project;
    }

    /** What a shell in the folder would pass on. The words after the command's name are options or paths. */
    private Object[] arguments(String command) {
        assertThat(command).startsWith("ledger ");
        return Stream.of(command.replace("*", "playtest").split(" ", -1))
                .skip(1)
                .map(word -> word.matches("import|unreal|audit|run|view|--.*") ? word : folder.resolve(word))
                .toArray();
    }

    private static List<String> linesOfBlocks(String heading, String language) throws IOException {
        String section = Stream.of(Files.readString(PAGE).split("\n## ", -1))
                .filter(text -> text.startsWith(heading))
                .findFirst()
                .orElseThrow();
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(section)
                .results()
                .flatMap(block -> block.group(1).lines())
                .toList();
    }
}
