package effectledger.formats.unreal.importer;

import static effectledger.testkit.unreal.Fields.added;
import static effectledger.testkit.unreal.Fields.adds;
import static effectledger.testkit.unreal.Fields.capture;
import static effectledger.testkit.unreal.Fields.infinite;
import static effectledger.testkit.unreal.Fields.lasts;
import static effectledger.testkit.unreal.Fields.magnitude;
import static effectledger.testkit.unreal.Fields.modifier;
import static effectledger.testkit.unreal.Fields.modifiers;
import static effectledger.testkit.unreal.Fields.requirements;
import static effectledger.testkit.unreal.Fields.richCurve;
import static effectledger.testkit.unreal.Fields.scalable;
import static effectledger.testkit.unreal.Stored.stored;
import static effectledger.testkit.unreal.TestProject.classOf;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.json.CommandJson;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Rules;
import effectledger.testkit.RealData;
import effectledger.testkit.unreal.Engine;
import effectledger.testkit.unreal.Fields.RichKey;
import effectledger.testkit.unreal.Stored;
import effectledger.testkit.unreal.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a game's code does, its honest matches agree with its import. Set {@code -Dseeds} to try more. */
class NoFalseFindingTest {
    private static final int SEEDS = Integer.getInteger("seeds", 2);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"GASDocumentation", "RPGZelda", "Cog", "Narxim"})
    void inARealProject(String name) {
        assertOnlyLiesAreFound(Imported.of(RealData.unrealProject(name), folder).rules());
    }

    @Test
    void inAProjectWithEveryKindOfGameCode() {
        TestProject project = new TestProject(folder, Engine.UE_5_6);
        writeGameCode(project);
        writePlainEffects(project);
        project.blueprint(
                "/Game/GA_Bolt",
                "/Script/Game.MyGameplayAbility",
                stored().object("CostGameplayEffectClass", classOf("/Game/GE_Cost"))
                        .object("CooldownGameplayEffectClass", classOf("/Game/GE_Cooldown")));

        assertOnlyLiesAreFound(Imported.of(project).rules());
    }

    private static void writeGameCode(TestProject project) {
        Stored code = magnitude(
                "CustomCalculationClass",
                "CustomMagnitude",
                stored().object("CalculationClassMagnitude", "/Script/Game.FromLevel"));
        project.effect("/Game/GE_Vigor", infinite().and(modifiers(modifier("Vitals.MaxHealth", "Override", code))));
        project.effect(
                "/Game/GE_Daze",
                lasts(1).struct("DurationMagnitude", "GameplayEffectModifierMagnitude", code)
                        .and(added("InheritableOwnedTagsContainer", "Dazed")));
        project.effect(
                "/Game/GE_Burn",
                lasts(3).struct("Period", "ScalableFloat", scalable(0.5))
                        .structs(
                                "Executions",
                                "GameplayEffectExecutionDefinition",
                                stored().object("CalculationClass", "/Script/Game.Strike")));
        project.blueprint("/Game/GE_Slow", "/Script/Game.MyGameplayEffect", lasts(4).and(adds("Motion.Speed", -5)));
        project.effect(
                "/Game/GE_Turn",
                infinite().and(adds("Vitals.Armor", 2)),
                new TestProject.Component("/Script/Game.TurnComponent", stored()));
    }

    private static void writePlainEffects(TestProject project) {
        project.curveTable(
                "/Game/Numbers",
                Map.of("Heal", richCurve(new RichKey(2, 0, 1, 10, 0, 4), new RichKey(2, 0, 5, 50, 20, 0))));
        project.effect(
                "/Game/GE_Potion",
                modifiers(
                        modifier("Vitals.Health", "Additive", magnitude(scalable(1, "/Game/Numbers", "Heal"))),
                        modifier("Magic.Mana", "Additive", magnitude(20))));
        Stored fromMana = magnitude(
                "AttributeBased",
                "AttributeBasedMagnitude",
                stored().struct(
                                "BackingAttribute",
                                "GameplayEffectAttributeCaptureDefinition",
                                capture("Magic.Mana", "Source")));
        project.effect(
                "/Game/GE_Aura",
                lasts(5).and(modifiers(
                                modifier("Vitals.Armor", "Additive", fromMana),
                                modifier("Motion.Speed", "Multiplicitive", magnitude(1.5))))
                        .and(requirements("OngoingTagRequirements", stored().tags("IgnoreTags", "Dazed")))
                        .symbol("StackingType", "EGameplayEffectStackingType", "AggregateBySource"));
        project.effect("/Game/GE_Cost", adds("Magic.Mana", -10));
        project.effect("/Game/GE_Cooldown", lasts(2).and(added("InheritableOwnedTagsContainer", "Waiting")));
    }

    /** The lies show that the rules check something. */
    private static void assertOnlyLiesAreFound(Rules imported) {
        Rulebook book = Rulebook.compile(imported, Plugins.none());
        List<String> ofLies = new ArrayList<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Command> match = new ImaginedGame(imported, seed).record();
            assertThat(findings(book, match)).as("seed %d", seed).isEmpty();

            match.stream()
                    .filter(command -> command.getWrites() != null)
                    .flatMap(command -> command.getWrites().stream())
                    .forEach(write -> write.setMagnitude(write.getMagnitude() + 1));
            ofLies.addAll(findings(book, match));
        }
        assertThat(ofLies).anyMatch(found -> found.startsWith("wrong-magnitude"));
    }

    private static List<String> findings(Rulebook book, List<Command> match) {
        Decider decider = new Decider(book, new MatchState());
        List<String> findings = new ArrayList<>();
        for (Command command : match) {
            List<Event> events = new ArrayList<>();
            decider.decide(command, events::add);
            events.stream()
                    .filter(event -> event.getType() == EventType.Finding || event.getType() == EventType.Refused)
                    .forEach(event -> findings.add("%s (%s, %s) at %s"
                            .formatted(
                                    event.getKind(),
                                    event.getAttribute(),
                                    event.getDetail(),
                                    CommandJson.of(command))));
        }
        return findings;
    }
}
