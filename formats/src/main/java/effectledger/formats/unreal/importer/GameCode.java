package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.importer.EffectDefaults.Component;
import effectledger.formats.unreal.project.Blueprint;
import effectledger.formats.unreal.project.Lineage;
import effectledger.formats.unreal.project.UnrealProject;
import effectledger.formats.unreal.vocabulary.Names;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the classes of the game's own that may change an effect in ways that no asset shows. */
final class GameCode {
    private final UnrealProject project;
    private final Set<String> trusted = new TreeSet<>(Names.ORDER);
    private final Set<String> met = new TreeSet<>(Names.ORDER);
    private final Set<String> uiData = new HashSet<>();

    /** {@code trusted} names the classes that the user knows to change nothing. */
    GameCode(UnrealProject project, Collection<String> trusted) {
        this.project = project;
        this.trusted.addAll(trusted);
    }

    /** Whatever stands in an effect's old {@code UIData} field is of the engine's class for icons and text. */
    void noteUiData(Blueprint.Defaults stored) {
        stored.properties().object("UIData").ifPresent(field -> stored.subobjects().stream()
                .filter(object -> object.name().equals(field.name()))
                .forEach(object -> uiData.add(project.resolve(object.type()).key())));
    }

    void check(Lineage lineage, EffectDefaults effect, Draft draft) {
        ObjectPath root = lineage.root();
        if (!(root.isOfAbilitySystem() && root.name().equals("GameplayEffect")) && !trusts(root)) {
            draft.report("its C++ parent " + root.name() + " may set any default");
            noteIfOnlyItsParentMakesItLast(effect, draft);
        } else if (root.isOfAbilitySystem()) {
            effect.fields().names().stream()
                    .filter(field -> !EffectDefaults.knows(field))
                    .forEach(field -> draft.note("its " + field + " is left out, since it has no key in rules"));
        }
        for (Component component : effect.components()) {
            check(component, draft);
        }
    }

    private static void noteIfOnlyItsParentMakesItLast(EffectDefaults effect, Draft draft) {
        if (!effect.fields().has("DurationPolicy")
                && (Stream.of("DurationMagnitude", "Period", "StackingType").anyMatch(effect.fields()::has)
                        || !effect.tags(ComponentKind.TARGET_TAGS).isEmpty()
                        || effect.all(ComponentKind.TARGET_TAG_REQUIREMENTS)
                                .anyMatch(component -> component.has("OngoingTagRequirements")))) {
            draft.note("its settings for a lasting effect are left out, since its asset does not say that it lasts");
        }
    }

    private void check(Component component, Draft draft) {
        ComponentKind kind = component.kind();
        if (kind == ComponentKind.OTHER) {
            if (!isUiData(component.type()) && !trusts(component.type())) {
                draft.report("its component " + component.type().shortName() + " may change it");
            }
        } else if (kind == ComponentKind.CANCEL_ABILITY_TAGS) {
            draft.note("the abilities that it cancels are left out, since an activation takes no time in rules");
        } else {
            component.properties().names().stream()
                    .filter(property -> !kind.knows(property))
                    .forEach(property -> draft.report("its component's " + property + " has no key in rules"));
        }
    }

    private boolean isUiData(ObjectPath type) {
        ObjectPath root = project.lineageOf(type).map(Lineage::root).orElse(type);
        return (root.isOfAbilitySystem() && root.name().startsWith("GameplayEffectUIData"))
                || uiData.contains(project.resolve(type).key());
    }

    private boolean trusts(ObjectPath type) {
        String name = project.resolve(type).shortName();
        met.add(name);
        return trusted.contains(name);
    }

    /** The classes that were met, trusted or not. */
    Set<String> met() {
        return met;
    }
}
