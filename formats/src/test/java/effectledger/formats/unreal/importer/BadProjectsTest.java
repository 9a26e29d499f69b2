package effectledger.formats.unreal.importer;

import static effectledger.testkit.unreal.Fields.added;
import static effectledger.testkit.unreal.Fields.lasts;
import static effectledger.testkit.unreal.Fields.magnitude;
import static effectledger.testkit.unreal.Fields.modifier;
import static effectledger.testkit.unreal.Fields.modifiers;
import static effectledger.testkit.unreal.Fields.query;
import static effectledger.testkit.unreal.Fields.requirements;
import static effectledger.testkit.unreal.Fields.richCurve;
import static effectledger.testkit.unreal.Fields.scalable;
import static effectledger.testkit.unreal.Fields.simpleCurve;
import static effectledger.testkit.unreal.Stored.stored;
import static effectledger.testkit.unreal.TestProject.ABILITY;
import static effectledger.testkit.unreal.TestProject.classOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.formats.source.BadInput;
import effectledger.schemas.EffectRule;
import effectledger.testkit.unreal.Engine;
import effectledger.testkit.unreal.Fields.RichKey;
import effectledger.testkit.unreal.TestProject;
import effectledger.testkit.unreal.TestProject.Component;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What cannot be read is named with its cause, and the rest still comes in. */
class BadProjectsTest {
    private static final int[] ODD_NUMBERS = {0, 1, -1, -2, 255, 65_536, 400_000, Integer.MAX_VALUE, Integer.MIN_VALUE};

    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void create() {
        project = new TestProject(folder, Engine.UE_5_5);
        project.effect("/Game/GE_Sound", lasts(1));
    }

    @Test
    void eachKindOfUnreadableFileHasItsCause() throws IOException {
        overwrite(project.effect("/Game/Newer", lasts(1)), 16, 1019);
        overwrite(project.effect("/Game/Cooked", lasts(1)), 61, 0x80000000);
        overwrite(project.effect("/Game/Unversioned", lasts(1)), 12, 0);
        Path cut = project.effect("/Game/Cut", lasts(1));
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), (int) Files.size(cut) - 9));
        project.text("Content/Empty.uasset", "");
        project.text("Content/Pointer.uasset", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n");
        project.blueprint("/Game/GE_Orphan", classOf("/Game/Pointer"), lasts(2));

        Imported imported = Imported.of(project);

        assertThat(imported.why("Content/Newer.uasset")).contains("newer Unreal");
        assertThat(imported.why("Content/Cooked.uasset")).contains("is cooked");
        assertThat(imported.why("Content/Unversioned.uasset")).contains("is cooked");
        assertThat(imported.why("Content/Cut.uasset")).contains("truncated");
        assertThat(imported.why("Content/Empty.uasset")).contains("truncated");
        assertThat(imported.why("Content/Pointer.uasset")).contains("git lfs pull");
        assertThat(imported.why("GE_Orphan")).contains("/Game/Pointer is missing or cannot be read");
        assertThat(imported.summary().whole()).isEqualTo(1);
        assertThat(imported.summary().notAtAll()).isEqualTo(1);
    }

    @Test
    void loopsOfParentsRedirectorsAndLinksEnd() throws IOException {
        project.blueprint("/Game/GE_A", classOf("/Game/GE_B"), lasts(1));
        project.blueprint("/Game/GE_B", classOf("/Game/GE_A"), lasts(1));
        project.redirector("/Game/Here", "/Game/There");
        project.redirector("/Game/There", "/Game/Here");
        project.blueprint("/Game/GE_Lost", classOf("/Game/Here"), lasts(1));
        Files.createSymbolicLink(folder.resolve("Content/Again"), folder.resolve("Content"));
        Files.createSymbolicLink(folder.resolve("Content/Self.uasset"), folder.resolve("Content/Self.uasset"));

        Imported imported = Imported.of(project);

        assertThat(imported.why("GE_A")).contains("loop");
        assertThat(imported.why("GE_Lost")).contains("missing");
        assertThat(imported.why("Content/Self.uasset")).contains("leads nowhere");
        assertThat(imported.rules().getEffects())
                .extracting(EffectRule::getName)
                .containsExactly("GE_Sound");
    }

    @Test
    void anEffectThatFailsLateIsNotReferredTo() {
        project.effect("/Game/GE_A", lasts(1).objects("RoutineExpirationEffectClasses", classOf("/Game/GE_Z")));
        project.effect("/Game/GE_Z", modifiers(modifier("Vitals.Health", "Exponent", magnitude(1))));

        Imported imported = Imported.of(project);

        assertThat(imported.why("GE_Z")).contains("ModifierOp is Exponent");
        assertThat(imported.why("GE_A")).contains("follow-up /Game/GE_Z");
    }

    @Test
    void aCurveTooLargeForRulesIsLeftOut() {
        project.curveTable("/Game/Huge", Map.of("Row", simpleCurve(new float[2_800_000])));

        assertThat(Imported.of(project).why("Content/Huge.uasset")).contains("limit");
    }

    @Test
    void handWrittenRulesAndWrongFoldersAreRefused() {
        Path mine = project.text("Rules/rules.yaml", "aggregation: unreal");

        assertThatThrownBy(() -> Imported.of(project))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("would be lost");
        assertThat(mine).hasContent("aggregation: unreal");
        assertThatThrownBy(() -> Imported.of(folder.resolve("Content"), folder.resolve("Other")))
                .hasMessageContaining("holds the .uproject file");
    }

    /** An import reads back what it wrote, so each round also shows that {@code check} accepts the rules. */
    @ParameterizedTest
    @EnumSource(names = {"UE_4_27", "UE_5_6"})
    void noDamageCrashesTheImportOrMakesItAllocateMuch(Engine engine) throws IOException {
        TestProject saved = project.savedBy(engine);
        List<Path> files = List.of(
                saved.effect(
                        "/Game/GE_Full",
                        lasts(3).symbol("StackingType", "E", "AggregateByTarget")
                                .and(modifiers(modifier(
                                        "Vitals.Health", "Additive", magnitude(scalable(2, "/Game/Numbers", "Ramp"))))),
                        Component.of("TargetTags", added("InheritableGrantedTagsContainer", "State.Hurt")),
                        Component.of(
                                "TargetTagRequirements",
                                requirements(
                                        "OngoingTagRequirements", query("TagQuery", "A B", 0, 1, 5, 1, 1, 2, 0, 1)))),
                saved.blueprint(
                        "/Game/GA_Use",
                        ABILITY,
                        stored().object("CooldownGameplayEffectClass", classOf("/Game/Moved"))),
                saved.redirector("/Game/Moved", "/Game/GE_Full"),
                saved.dataTable(
                        "/Game/Start",
                        "/Script/GameplayAbilities.AttributeMetaData",
                        Map.of("Vitals.Health", stored().number("BaseValue", 5))),
                saved.curveTable(
                        "/Game/Numbers",
                        Map.of("Ramp", richCurve(new RichKey(2, 0, 0, 0, 1, 1), new RichKey(2, 0, 1, 5, 1, 1)))));
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        assertThat(Imported.of(project).summary().leftOut()).isEmpty();
        Random random = new Random(engine.name().hashCode());
        int noticed = 0;
        int rounds = Integer.getInteger("mutations", 150);
        for (int round = 0; round < rounds; round++) {
            Path file = files.get(random.nextBoolean() ? 0 : random.nextInt(files.size()));
            byte[] sound = Files.readAllBytes(file);
            int at = random.nextInt(sound.length - 4);
            switch (random.nextInt(5)) {
                case 0 -> Files.write(file, Arrays.copyOf(sound, at));
                case 1, 2 -> overwrite(file, at, ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)]);
                default -> overwrite(file, at, littleEndian(sound).getInt(at) ^ (1 << random.nextInt(8)));
            }
            long before = threads.getCurrentThreadAllocatedBytes();

            Imported imported = Imported.of(project);

            assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                    .as("round %d", round)
                    .isLessThan(16 << 20);
            assertThat(imported.under("GE_Sound")).isEqualTo("duration: 1\n");
            noticed += imported.summary().leftOut().isEmpty() ? 0 : 1;
            Files.write(file, sound);
        }
        assertThat(noticed).isGreaterThan(rounds / 3);
    }

    private static void overwrite(Path file, int offset, int number) throws IOException {
        Files.write(
                file,
                littleEndian(Files.readAllBytes(file)).putInt(offset, number).array());
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
