package effectledger.testkit.unreal;

import static effectledger.testkit.unreal.Stored.stored;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A project's folder. Assets are named by package: {@code /Game/GE_Stun}, or {@code /Extra/GE_Stun} in a plug-in. Each
 * method that writes one returns its file.
 */
public final class TestProject {
    public static final String EFFECT = "/Script/GameplayAbilities.GameplayEffect";
    public static final String ABILITY = "/Script/GameplayAbilities.GameplayAbility";

    /** An effect's component, of a class such as {@code /Script/Game.TurnComponent}. */
    public record Component(String type, Stored stored) {
        /** One of the engine's, such as {@code TargetTags}. */
        public static Component of(String kind, Stored stored) {
            return new Component("/Script/GameplayAbilities." + kind + "GameplayEffectComponent", stored);
        }

        String name() {
            return type.substring(type.lastIndexOf('.') + 1) + "_0";
        }
    }

    private final Path folder;
    private final Engine engine;

    public TestProject(Path folder, Engine engine) {
        this.folder = folder;
        this.engine = engine;
        text("Game.uproject", "{\"FileVersion\": 3}");
    }

    public Path folder() {
        return folder;
    }

    /** The same project, in which assets are saved by another version. */
    public TestProject savedBy(Engine other) {
        return new TestProject(folder, other);
    }

    /** How other assets refer to a Blueprint's class. */
    public static String classOf(String packageName) {
        return objectOf(packageName) + "_C";
    }

    /** How other assets refer to a table. */
    public static String objectOf(String packageName) {
        return packageName + "." + nameOf(packageName);
    }

    public Path effect(String packageName, Stored defaults, Component... components) {
        return blueprint(packageName, EFFECT, defaults, components);
    }

    public Path blueprint(String packageName, String parent, Stored defaults, Component... components) {
        String name = nameOf(packageName);
        String object = "Default__" + name + "_C";
        Stored all = stored().and(defaults);
        if (components.length > 0) {
            all.objects(
                            "GEComponents",
                            Arrays.stream(components).map(Component::name).toArray(String[]::new))
                    .add("DataVersion", out -> out.uint8(2), "StructProperty", "GameplayEffectVersion");
        }
        TestAsset asset = new TestAsset(engine)
                .export(name, "/Script/Engine.Blueprint", "", "", stored(), out -> {})
                .export(name + "_C", "/Script/Engine.BlueprintGeneratedClass", parent, "", stored(), out -> {})
                .export(object, name + "_C", "", "", all, out -> {});
        for (Component component : components) {
            asset.export(component.name(), component.type(), "", object, component.stored(), out -> {});
        }
        return save(packageName, asset);
    }

    public Path curveTable(String packageName, Map<String, Stored> rows) {
        return asset(
                packageName,
                "CurveTable",
                stored(),
                out -> rows(
                        engine.since(Engine.UE_4_22) ? out.int32(rows.size()).uint8(1) : out.int32(rows.size()), rows));
    }

    public Path dataTable(String packageName, String rowStruct, Map<String, Stored> rows) {
        return asset(
                packageName,
                "DataTable",
                stored().object("RowStruct", rowStruct),
                out -> rows(out.int32(rows.size()), rows));
    }

    /** An asset of any other of the engine's classes, such as {@code Texture2D}. */
    public Path asset(String packageName, String type, Stored stored) {
        return asset(packageName, type, stored, out -> {});
    }

    /** What a Blueprint leaves behind when it moves. */
    public Path redirector(String from, String to) {
        String type = "/Script/CoreUObject.ObjectRedirector";
        return save(
                from,
                new TestAsset(engine)
                        .export(nameOf(from), type, "", "", stored(), out -> out.reference(objectOf(to)))
                        .export(nameOf(from) + "_C", type, "", "", stored(), out -> out.reference(classOf(to))));
    }

    public Path text(String file, String text) {
        return write(file, text.getBytes(UTF_8));
    }

    private Path asset(String packageName, String type, Stored stored, Consumer<AssetOutput> rest) {
        return save(
                packageName,
                new TestAsset(engine).export(nameOf(packageName), "/Script/Engine." + type, "", "", stored, rest));
    }

    private static void rows(AssetOutput out, Map<String, Stored> rows) {
        new TreeMap<>(rows).forEach((name, row) -> row.write(out.name(name)));
    }

    private Path save(String packageName, TestAsset asset) {
        String[] parts = packageName.split("/", 3);
        String home = parts[1].equals("Game") ? "" : "Plugins/" + parts[1] + "/";
        if (!home.isEmpty()) {
            text(home + parts[1] + ".uplugin", "{}");
        }
        return write(home + "Content/" + parts[2] + ".uasset", asset.bytes());
    }

    private Path write(String name, byte[] bytes) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.resolveSibling(""));
            return Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String nameOf(String packageName) {
        return packageName.substring(packageName.lastIndexOf('/') + 1);
    }
}
